"""A game's page, for playing, watching and replay alike."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from game.engine import Phase
from game.schemas.requests import NewGame
from game.selectors.analysis import keeps_losing
from game.selectors.games import get_game, usual_kind
from game.selectors.races import race_state
from game.selectors.viewers import session_viewer
from game.selectors.visibility import state_for
from game.web.viewers import start_for


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    body = NewGame.read(request.POST.dict())
    game = start_for(request, session_viewer(request), body)[0]
    return redirect("game", game.id)


@require_safe
@cache_control(private=True, no_cache=True)
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    game, viewer = get_game(game_id), session_viewer(request)
    state = state_for(game, viewer)
    plays, mode = viewer.plays(game), game.mode
    help_costs = mode.on_record and not mode.free_help
    context = {
        "boot": {"state": state.model_dump(mode="json"), "plays": plays, "helpCosts": help_costs},
        "state": state,
        "plays": plays,
        "race": race_state(game.race_id, viewer) if game.race_id else None,
        "heading": mode.heading % {"seed": state.seed} if mode.heading else mode.label,
        "over": state.phase in (Phase.WON, Phase.LOST),
        "next_kind": game.kind if mode.deals_anew else usual_kind(viewer),
        "keeps_losing": keeps_losing(viewer, game),
        "bare": request.GET.get("bare") == "1",
    }
    return render(request, "game.html", context)
