"""The only pages that other sites may frame. `web/anonymous.py` makes their viewer a stranger."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from game.accounts.selectors import get_player
from game.core.viewers import STRANGER
from game.models import Player
from game.play.selectors import get_game
from game.play.views import game_context
from game.play.visibility import state_for
from game.refusals import Code, Refusal

_View = Callable[..., HttpResponse]


def _frame(view: _View) -> _View:
    """A refusal becomes a small page, which may be framed too."""

    @wraps(view)
    def framed(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            if settings.KINGSITE_PRIVATE:
                message = _("This site is private, so its games are not shown on other sites.")
                raise Refusal(Code.FORBIDDEN, message)
            return require_safe(view)(request, **arguments)
        except Refusal as refusal:
            context = {"refusal": refusal, **_look(request)}
            return render(request, "showing/refusal.html", context, status=refusal.status)

    # Without cookies, a form would fail the CSRF check before it is told that a frame takes none.
    return csrf_exempt(cache_control(no_cache=True)(xframe_options_exempt(framed)))


@_frame
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    game = get_game(game_id)
    _require_listed(game.player)
    context = game_context(game, STRANGER, state_for(game, STRANGER)) | _look(request)
    # What a kind adds to the page, such as a race's rivals, has no room in a frame.
    return render(request, "showing/game.html", context | {"kind_template": "play/game.html"})


@_frame
def tv(request: HttpRequest) -> HttpResponse:
    player = get_player(name) if (name := request.GET.get("player")) else None
    _require_listed(player)
    return render(request, "watching/tv.html", {"player": player, **_look(request)})


def _look(request: HttpRequest) -> dict[str, bool]:
    return {"framed": True, "bare": request.GET.get("bare") == "1"}


def _require_listed(player: Player | None) -> None:
    if player and not player.listed:
        raise Refusal(Code.FORBIDDEN, _("This player’s games are not shown on other sites."))
