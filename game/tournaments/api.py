"""Tournaments. Entrants move through the routes of their games."""

from ninja import Body, Query, Router, Status

from game.core.schemas import Schema
from game.play.schemas import State
from game.play.visibility import player_state
from game.runtime import limits
from game.tournaments import services as tournaments
from game.tournaments.schemas import ListedTournament, NewTournament, TournamentState
from game.tournaments.selectors import (
    finished_tournaments,
    get_tournament,
    listed_tournament,
    tournament_state,
    unfinished_tournaments,
)
from game.web.api import Request, answers
from game.web.queries import Page
from game.web.viewers import limit_key

router = Router(tags=["tournaments"])


class Tournaments(Schema):
    tournaments: list[ListedTournament]


@router.post("tournaments", response=answers(TournamentState, 400, 404, 422, 429, also=(201,)))
def make_tournament(request: Request, body: Body[NewTournament]) -> Status[TournamentState]:
    limits.spend(limits.NEW_GROUPS, limit_key(request, request.auth))
    made = tournaments.make_tournament(viewer=request.auth, new=body)
    return Status(201, tournament_state(made, request.auth))


@router.get("tournaments", response=answers(Tournaments))
def list_tournaments(request: Request) -> Tournaments:
    """The weekly one, up to 30 others that are not over, and the latest 30 that are."""
    found = [*unfinished_tournaments(request.auth), *finished_tournaments(request.auth)]
    return Tournaments(tournaments=[listed_tournament(each) for each in found])


@router.get("tournaments/{tournament_id}", response=answers(TournamentState, 400, 404))
def read_tournament(request: Request, tournament_id: str, query: Query[Page]) -> TournamentState:
    found = get_tournament(tournament_id, request.auth)
    return tournament_state(found, request.auth, page=query.page)


@router.post(
    "tournaments/{tournament_id}/games", response=answers(State, 404, 422, 429, also=(201,))
)
def enter(request: Request, tournament_id: str) -> Status[State]:
    """201 with a game on the asker's next deal, or 200 with their open one."""
    game, is_new = tournaments.enter(viewer=request.auth, tournament_id=tournament_id)
    return Status(201 if is_new else 200, player_state(game))
