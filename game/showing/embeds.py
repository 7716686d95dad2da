"""The only pages that other sites may frame. `web/anonymous.py` makes their viewer a stranger."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from game.accounts.selectors import get_player
from game.core.viewers import STRANGER
from game.play.selectors import get_game
from game.play.views import game_context
from game.play.visibility import state_for
from game.refusals import Refusal
from game.showing.access import require_public_site, require_shown_elsewhere

_View = Callable[..., HttpResponse]


def _frame(view: _View) -> _View:
    """A refusal becomes a small page, which may be framed too."""

    @wraps(view)
    def framed(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            require_public_site()
            return require_safe(view)(request, **arguments)
        except Refusal as refusal:
            context = {"refusal": refusal, **_look(request)}
            return render(request, "showing/refusal.html", context, status=refusal.status)

    # Without cookies, a form would fail the CSRF check before it is told that a frame takes none.
    return csrf_exempt(cache_control(no_cache=True)(xframe_options_exempt(framed)))


@_frame
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_game(game_id)
    require_shown_elsewhere(game.player)
    context = game_context(game, STRANGER, state_for(game, STRANGER)) | _look(request)
    # What a kind adds to the page, such as a race's rivals, has no room in a frame.
    return render(request, "showing/game.html", context | {"kind_template": "play/game.html"})


@_frame
def tv(request: HttpRequest) -> HttpResponse:
    player = get_player(name) if (name := request.GET.get("player")) else None
    require_shown_elsewhere(player)
    return render(request, "watching/tv.html", {"player": player, **_look(request)})


def _look(request: HttpRequest) -> dict[str, bool]:
    return {"framed": True, "bare": request.GET.get("bare") == "1"}
