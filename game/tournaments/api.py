"""API routes for tournaments. Entrants make their moves through the routes of their games."""

from ninja import Body, Query, Router, Status

from game.core.schemas import Schema
from game.play.schemas import State
from game.play.visibility import player_state
from game.runtime import limits
from game.tournaments import selectors, services
from game.tournaments.schemas import ListedTournament, NewTournament, TournamentState
from game.web.api import Request, answers
from game.web.queries import Page
from game.web.viewers import limit_key

router = Router(tags=["tournaments"])


class Tournaments(Schema):
    tournaments: list[ListedTournament]


@router.post("tournaments", response=answers(TournamentState, 400, 404, 422, 429, also=(201,)))
def make_tournament(request: Request, body: Body[NewTournament]) -> Status[TournamentState]:
    limits.spend(limits.NEW_GROUPS, limit_key(request, request.auth))
    made = services.make_tournament(viewer=request.auth, new=body)
    return Status(201, selectors.tournament_state(made, request.auth))


@router.get("tournaments", response=answers(Tournaments))
def list_tournaments(request: Request) -> Tournaments:
    """The weekly tournament, up to 30 other unfinished ones, and the latest 30 finished ones."""
    found = selectors.unfinished_tournaments(request.auth)
    found += selectors.finished_tournaments(request.auth)
    return Tournaments(tournaments=[selectors.listed_tournament(each) for each in found])


@router.get("tournaments/{tournament_id}", response=answers(TournamentState, 400, 404))
def read_tournament(request: Request, tournament_id: str, query: Query[Page]) -> TournamentState:
    found = selectors.get_tournament(tournament_id, request.auth)
    return selectors.tournament_state(found, request.auth, page=query.page)


@router.post(
    "tournaments/{tournament_id}/games", response=answers(State, 404, 422, 429, also=(201,))
)
def enter(request: Request, tournament_id: str) -> Status[State]:
    """201 with a game on your next deal, or 200 with the game that you have open."""
    game, is_new = services.enter(viewer=request.auth, tournament_id=tournament_id)
    return Status(201 if is_new else 200, player_state(game))
