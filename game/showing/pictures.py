"""The views of a game's picture and of its GIF."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from game.advisor.queue import Priority
from game.play.selectors import get_game
from game.runtime import limits
from game.showing import drawing
from game.showing.painter import Drawing, Painter
from game.showing.scenes import (
    caption_of,
    present_scene,
    public_state,
    replay_scenes,
    require_finished,
)
from game.web.viewers import address_of

#: What each takes from an address's allowance in all, if it has to be drawn.
_PICTURE_COST, _GIF_COST = 10, 50

_painter = Painter()


# A cache has to ask each time, as a game goes on and a name can be withdrawn.
@require_safe
@cache_control(no_cache=True)
def picture(request: HttpRequest, game_id: str) -> HttpResponse:
    limits.spend(limits.PICTURES, address_of(request))
    state = public_state(game := get_game(game_id))
    with translation.override(_language(request)):
        wanted = Drawing(drawing.png, caption_of(game, state), (present_scene(game, state),))
    return _respond(request, wanted, "image/png", Priority.PLAY, _PICTURE_COST)


@require_safe
@cache_control(no_cache=True)
def gif(request: HttpRequest, game_id: str) -> HttpResponse:
    limits.spend(limits.PICTURES, address_of(request))
    state = public_state(game := get_game(game_id))
    require_finished(state)
    with translation.override(_language(request)):
        wanted = Drawing(drawing.gif, caption_of(game, state), replay_scenes(game, state))
    # Pictures go first, as a crawler soon gives up. Only a few GIFs may wait.
    return _respond(request, wanted, "image/gif", Priority.BACKGROUND, _GIF_COST)


def _language(request: HttpRequest) -> str:
    """Only the address decides, so that everyone gets the same picture from it."""
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def _respond(
    request: HttpRequest, wanted: Drawing, content_type: str, priority: Priority, cost: int
) -> HttpResponse:
    # It is weak, as another release may draw the same scene with other pixels.
    headers = {"ETag": f'W/"{wanted.digest}"', "Content-Language": _language(request)}
    response = HttpResponse(content_type=content_type, headers=headers)
    unchanged = get_conditional_response(request, etag=headers["ETag"], response=response)
    if unchanged is not None and unchanged is not response:
        return unchanged
    if not _painter.has(wanted):
        limits.spend(limits.PICTURES, address_of(request), cost - 1)
    response.content = _painter.paint(wanted, priority)
    # It is compressed already, and the middleware would do that again for every request.
    request.META.pop("HTTP_ACCEPT_ENCODING", None)
    return response
