"""API routes for parties. Players make their moves through the routes of their games."""

from ninja import Body, Query, Router, Status

from game.core.viewers import session_viewer
from game.models import Party
from game.parties import hosting, joining
from game.parties.schemas import Joining, NewName, NewParty, Options, PartyState, Rows, Skip
from game.parties.selectors import get_party
from game.parties.states import party_state
from game.web.api import Request, answers

router = Router(tags=["parties"])
_AFTER_ACTION = answers(PartyState, 400, 404, 422, 429)


def _state(request: Request, party: Party) -> PartyState:
    """For a viewer who may just have become a guest."""
    return party_state(party, request.auth if request.auth.key else session_viewer(request))


@router.post("parties", response=answers(PartyState, 400, 404, 429, also=(201,)))
def host_party(request: Request, body: Body[NewParty] = NewParty()) -> Status[PartyState]:  # noqa: B008
    """201 with a new party, or with your own untouched one of this sort. A host need not play."""
    return Status(201, _state(request, hosting.host_for(request, request.auth, body)))


@router.post("parties/join", response=_AFTER_ACTION)
def join_party(request: Request, body: Body[Joining]) -> PartyState:
    """Takes a seat. If the party is under way, you play from its next deal."""
    return _state(request, joining.join_for(request, request.auth, body))


@router.post("parties/open/join", response=_AFTER_ACTION)
def join_open_table(request: Request) -> PartyState:
    """Takes a seat for the open table's next deal. If one is under way, that is in `next`."""
    return _state(request, joining.join_open_table_for(request, request.auth))


@router.get("parties/{party_id}", response=answers(PartyState, 400, 404))
def read_party(request: Request, party_id: str, query: Query[Rows]) -> PartyState:
    """The id `open` stands for the open table's present party."""
    return party_state(get_party(party_id), request.auth, query.rows)


@router.post("parties/{party_id}/leave", response=_AFTER_ACTION)
def leave_party(request: Request, party_id: str) -> PartyState:
    return _state(request, joining.leave_party(viewer=request.auth, party_id=party_id))


@router.post("parties/{party_id}/back", response=_AFTER_ACTION)
def return_to_party(request: Request, party_id: str) -> PartyState:
    """Has the turns wait for you again, after you have missed three running."""
    return _state(request, joining.come_back(viewer=request.auth, party_id=party_id))


# For the host


@router.post("parties/{party_id}/start", response=_AFTER_ACTION)
def start_party(request: Request, party_id: str) -> PartyState:
    hosting.start(viewer=request.auth, party_id=party_id)
    return _state(request, get_party(party_id))


@router.post("parties/{party_id}/pause", response=_AFTER_ACTION)
def pause_party(request: Request, party_id: str) -> PartyState:
    """Moves are still taken, but the turn does not end. A pause lasts ten minutes at most."""
    hosting.pause(viewer=request.auth, party_id=party_id)
    return _state(request, get_party(party_id))


@router.post("parties/{party_id}/resume", response=_AFTER_ACTION)
def resume_party(request: Request, party_id: str) -> PartyState:
    """The turn's clock starts anew."""
    hosting.resume(viewer=request.auth, party_id=party_id)
    return _state(request, get_party(party_id))


@router.post("parties/{party_id}/skip", response=_AFTER_ACTION)
def skip_the_wait(request: Request, party_id: str, body: Body[Skip] = Skip()) -> PartyState:  # noqa: B008
    """Ends the turn or the break as if its time were up."""
    hosting.skip(viewer=request.auth, party_id=party_id, what=body)
    return _state(request, get_party(party_id))


@router.post("parties/{party_id}/end", response=_AFTER_ACTION)
def end_party(request: Request, party_id: str) -> PartyState:
    """Ends the present turn as if its time were up, and then the party."""
    hosting.end(viewer=request.auth, party_id=party_id)
    return _state(request, get_party(party_id))


@router.post("parties/{party_id}/options", response=_AFTER_ACTION)
def set_party_options(request: Request, party_id: str, body: Body[Options]) -> PartyState:
    hosting.set_options(viewer=request.auth, party_id=party_id, options=body)
    return _state(request, get_party(party_id))


@router.post("parties/{party_id}/seats/{seat}/rename", response=_AFTER_ACTION)
def rename_seat(request: Request, party_id: str, seat: int, body: Body[NewName]) -> PartyState:
    hosting.rename(viewer=request.auth, party_id=party_id, seat_id=seat, name=body.name)
    return _state(request, get_party(party_id))


@router.post("parties/{party_id}/seats/{seat}/remove", response=_AFTER_ACTION)
def remove_seat(request: Request, party_id: str, seat: int) -> PartyState:
    hosting.remove(viewer=request.auth, party_id=party_id, seat_id=seat)
    return _state(request, get_party(party_id))


@router.post("parties/{party_id}/again", response=_AFTER_ACTION)
def host_party_again(request: Request, party_id: str) -> PartyState:
    """The next party, with the same code and the same players. It waits for its start."""
    return _state(request, hosting.again(viewer=request.auth, party_id=party_id))
