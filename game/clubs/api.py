"""API routes for clubs."""

from ninja import Body, Query, Router, Status

from game.clubs import services
from game.clubs.league import league
from game.clubs.schemas import ClubName, ClubState, Invitation, League, WeekPaging
from game.clubs.selectors import club_state
from game.core.membership import clubs_of, get_club
from game.core.schemas import Schema
from game.runtime import limits
from game.web.api import Request, answers
from game.web.viewers import limit_key

router = Router(tags=["clubs"])


class Clubs(Schema):
    clubs: list[ClubState]


@router.post("clubs", response=answers(ClubState, 400, 422, 429, also=(201,)))
def make_club(request: Request, body: Body[ClubName]) -> Status[ClubState]:
    limits.spend(limits.NEW_GROUPS, limit_key(request, request.auth))
    return Status(201, club_state(services.make_club(viewer=request.auth, name=body.name)))


@router.get("clubs", response=answers(Clubs))
def list_clubs(request: Request) -> Clubs:
    """The clubs that you are a member of."""
    return Clubs(clubs=[club_state(club) for club in clubs_of(request.auth)])


@router.get("clubs/{club_id}", response=answers(ClubState, 404))
def read_club(request: Request, club_id: str) -> ClubState:
    return club_state(get_club(club_id, request.auth))


@router.post("clubs/{club_id}/join", response=answers(ClubState, 400, 404, 422, 429))
def join_club(request: Request, club_id: str, body: Body[Invitation]) -> ClubState:
    return club_state(services.join_club(viewer=request.auth, club_id=club_id, invite=body.invite))


@router.post("clubs/{club_id}/leave", response=answers(Clubs, 404, 429))
def leave_club(request: Request, club_id: str) -> Clubs:
    """Answers with the clubs that you are still in."""
    services.leave_club(viewer=request.auth, club_id=club_id)
    return list_clubs(request)


@router.get("clubs/{club_id}/league", response=answers(League, 400, 404))
def get_league(request: Request, club_id: str, query: Query[WeekPaging]) -> League:
    """Matchpoints over one week's daily deals."""
    return league(get_club(club_id, request.auth), request.auth, week=query.day, page=query.page)
