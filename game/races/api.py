"""API routes for races. Racers make their moves through the routes of their games."""

from ninja import Body, Query, Router, Status

from game.core.schemas import Schema
from game.races import entering, starting
from game.races.ratings import rating_leaderboard
from game.races.schemas import NewRace, RaceState, RatingLeaderboard
from game.races.selectors import race_state
from game.races.starting import create_requested_race
from game.web.api import Request, answers
from game.web.queries import Paging

router = Router(tags=["races"])


class Left(Schema):
    race: RaceState | None


@router.post("races", response=answers(RaceState, 400, 429, also=(201,)))
def make_race(request: Request, body: Body[NewRace] = NewRace()) -> Status[RaceState]:  # noqa: B008
    """201 with a new race, or 200 with your own race of this sort that nobody has joined yet."""
    race, is_new = create_requested_race(request, request.auth, body)
    return Status(201 if is_new else 200, race_state(race.id, request.auth))


@router.get("races/{race_id}", response=answers(RaceState, 404))
def get_race(request: Request, race_id: str) -> RaceState:
    """Until the race is over, rivals' boards and scores stop at the cards that all have seen."""
    starting.begin_if_due(race_id=race_id)
    return race_state(race_id, request.auth)


@router.post("races/{race_id}/join", response=answers(RaceState, 404, 422, 429))
def join_race(request: Request, race_id: str) -> RaceState:
    entering.join_race(viewer=request.auth, race_id=race_id)
    return race_state(race_id, request.auth)


@router.post("races/{race_id}/start", response=answers(RaceState, 404, 422, 429))
def start_race(request: Request, race_id: str) -> RaceState:
    """Any racer may start a race that has two racers or more. It is dealt at `starts_at`."""
    starting.start_race(viewer=request.auth, race_id=race_id)
    return race_state(race_id, request.auth)


@router.post("races/{race_id}/leave", response=answers(Left, 404, 429))
def leave_race(request: Request, race_id: str) -> Left:
    """Frees your seat, or resigns your game. `race` is null if you were the last racer in it."""
    starting.begin_if_due(race_id=race_id)
    remains = entering.leave_race(viewer=request.auth, race_id=race_id)
    return Left(race=race_state(race_id, request.auth) if remains else None)


@router.post("races/{race_id}/rematch", response=answers(RaceState, 404, 422, 429))
def ask_for_rematch(request: Request, race_id: str) -> RaceState:
    """Joins the next race of the same racers, or creates it."""
    return race_state(starting.rematch(viewer=request.auth, race_id=race_id).id, request.auth)


@router.get("ratings", response=answers(RatingLeaderboard, 400, 404))
def get_ratings(request: Request, paging: Query[Paging]) -> RatingLeaderboard:
    return rating_leaderboard(request.auth, paging)
