"""A game's page, for playing, watching and replay alike."""

from dataclasses import asdict
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from game.core.hooks import all_hooks
from game.core.viewers import Viewer, session_viewer
from game.engine import Phase
from game.models import Game
from game.play.audience import tell_spectators
from game.play.giving_up import asks_before_giving_up
from game.play.offers import new_deal, next_step, same_deal
from game.play.schemas import NewGame, State
from game.play.selectors import get_game
from game.play.starting import start_for
from game.play.visibility import spectator_version, state_for
from game.web.queries import read_form
from game.web.shared_pages import shared_page


@require_POST
@asks_before_giving_up
def start(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return redirect("game", start_for(request, viewer, read_form(request, NewGame))[0].id)


@shared_page
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    game, viewer = get_game(game_id), session_viewer(request)
    state = state_for(game, viewer)
    plays = viewer.plays(game)
    if plays and (elsewhere := game.mode.played_at(game)):
        return redirect(elsewhere)
    if plays and game.version and not game.position.is_over:
        tell_spectators(viewer=viewer, game=game)
    context = game_context(game, viewer, state) | {"bare": request.GET.get("bare") == "1"}
    for hooks in all_hooks():
        context |= hooks.game_page(game, viewer)
    return render(request, "site/game.html", context)


def game_context(game: Game, viewer: Viewer, state: State) -> dict[str, Any]:
    plays, mode, over = viewer.plays(game), game.mode, state.phase in (Phase.WON, Phase.LOST)
    boot = {"state": state.model_dump(mode="json"), "plays": plays, "helpCosts": not mode.free_help}
    boot |= {"forSkill": game.counts_for_skill, "options": asdict(mode.page)}
    if not plays:
        boot |= {"now": timezone.now(), "movedAt": spectator_version(game).at}
    return {
        "boot": boot,
        "why_unranked": mode.why_unranked(game),
        "game": game,
        "state": state,
        "plays": plays,
        "is_named": game.player is not None and game.player.is_on_show,
        "heading": game.heading,
        "over": over,
        "is_for_fun": state.result and (state.result.outcome == "assisted" or not over),
        "mode": mode,
        "new_deal": new_deal(viewer, game) if plays else None,
        "same_deal": same_deal(viewer, game),
        "next_step": next_step(game),
        **mode.page_context(game, viewer),
    }
