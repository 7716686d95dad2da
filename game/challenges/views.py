"""A challenge's page, and the page that compares two games."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from game.challenges import selectors
from game.challenges.services import answer_challenge
from game.core.viewers import Viewer, session_viewer
from game.engine.parting import parting
from game.engine.ranking import merit
from game.play.giving_up import asks_before_giving_up
from game.play.schemas import Frame
from game.play.selectors import get_game
from game.runtime import limits
from game.web.pages import personal_page
from game.web.queries import Page, read_query
from game.web.viewers import address_of, rate_limited_player


@personal_page
def challenge(request: HttpRequest, game_id: str) -> HttpResponse:
    game, viewer = selectors.get_challenge(game_id), session_viewer(request)
    answer = selectors.own_answer(game, viewer)
    if answer and answer.outcome and game.answers.filter(game=answer).exists():
        return redirect("compare", answer.id, game.id)
    own, page = viewer.plays(game), read_query(request, Page).page
    answers, more = selectors.answers_to(game, page=page) if own else ([], False)
    context = {
        "game": game,
        "own": own,
        "answer": answer,
        "answers": answers,
        "page": page,
        "more": more,
        "help": selectors.free_help_in(game),
        "is_closed": not (game.shown or game.mode.takes_newcomers(game) or answer),
        "name": game.player.name if game.player and game.player.listed else None,
    }
    return render(request, "challenges/challenge.html", context)


@require_POST
@asks_before_giving_up
def accept(request: HttpRequest, viewer: Viewer, game_id: str) -> HttpResponse:
    with rate_limited_player(request, viewer) as owner:
        game = answer_challenge(viewer=owner, game_id=game_id)
    return redirect("challenge", game_id) if game.outcome else redirect("game", game.id)


@personal_page
def compare(request: HttpRequest, game_id: str, other_id: str) -> HttpResponse:
    limits.spend(limits.REPLAYS, address_of(request))
    viewer = session_viewer(request)
    sides = selectors.compare(get_game(game_id), get_game(other_id), viewer)
    parted = parting(sides[0].positions, sides[1].positions)
    frames = [
        [
            Frame.of(position, stock=len(position.stock)).model_dump(mode="json") | {"cells": cells}
            for position, cells in zip(side.positions, side.cells, strict=True)
        ]
        for side in sides
    ]
    games = [side.game for side in sides]
    first, second = (merit(game.score or 0, game.lives) for game in games)
    own = viewer.plays(games[0])
    context = {
        "lead": first - second,
        "games": games,
        "best": games if first == second else [games[first < second]],
        "to_send": games[0] if own and games[0].mode.can_be_challenged(games[0]) else None,
        "sides": [(game, selectors.free_help_in(game)) for game in games],
        "own": own,
        "parted": parted,
        "last": max(map(len, frames)) - 1,
        "boot": {"frames": frames, "parted": parted},
    }
    return render(request, "challenges/compare.html", context)
