"""The page on which a party is played."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.core.viewers import session_viewer
from game.parties.links import asks_for_results, newest_of_room
from game.parties.selectors import get_party
from game.parties.states import party_state
from game.parties.wall import invitation_to
from game.web.pages import personal_page

#: How many rows of the standings a phone shows, beside its own.
_ROWS = 3


@personal_page
def party(request: HttpRequest, party_id: str) -> HttpResponse:
    found, looks_back = get_party(party_id), asks_for_results(request)
    if looks_back and not found.next_id:
        return redirect("party", party_id)
    state = party_state(found, session_viewer(request), rows=_ROWS)
    has_controls = state.hosts and not looks_back
    context = {
        "party": state,
        "boot": state.model_dump(mode="json"),
        "blank": {"board": [None] * 16},
        "looks_back": looks_back,
        "has_controls": has_controls,
        "is_in": state.me and state.me.status != "left" and state.status != "finished",
        "invitation": has_controls and invitation_to(newest_of_room(found), request),
    }
    return render(request, "parties/party.html", context)
