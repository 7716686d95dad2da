"""A game's page, for playing, watching and replay alike."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe
from pydantic import ValidationError

from game import refusals
from game.schemas import NewGame
from game.selectors.games import get_game
from game.selectors.viewers import session_viewer
from game.selectors.visibility import state_for
from game.web.askers import start_for


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    try:
        wish = NewGame.model_validate(request.POST.dict())
    except ValidationError as error:
        raise refusals.malformed(error.errors()) from None
    game, _ = start_for(request, session_viewer(request), kind=wish.kind, seed=wish.seed)
    return redirect("game", game.id)


@require_safe
@cache_control(private=True, no_cache=True)
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    game, viewer = get_game(game_id), session_viewer(request)
    state = state_for(game, viewer)
    boot = {"state": state.model_dump(mode="json"), "plays": viewer.plays(game)}
    return render(request, "game.html", {"boot": boot})
