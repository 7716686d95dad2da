"""The button that makes a party, and the party's page for a projector."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from game.core.viewers import session_viewer
from game.models import Party
from game.parties.guests import guests_may_join
from game.parties.hosting import host_for
from game.parties.links import asks_for_results, newest_of_room
from game.parties.reach import reach_of
from game.parties.schemas import NewParty
from game.parties.selectors import get_party, hosted_by
from game.web.pages import personal_page


@require_POST
def host(request: HttpRequest) -> HttpResponse:
    options = NewParty(club=request.POST.get("club"))
    return redirect("party_wall", host_for(request, session_viewer(request), options).id)


@personal_page
def wall(request: HttpRequest, party_id: str) -> HttpResponse:
    party, looks_back = get_party(party_id), asks_for_results(request)
    if looks_back and not party.next_id:
        return redirect("party_wall", party_id)
    if party.next_id and not (looks_back or party.open_table):
        return redirect("party_wall", newest_of_room(party).id)
    context = {
        "party": party,
        "party_id": party_id,
        "looks_back": looks_back,
        "previous": hosted_by(session_viewer(request)).filter(next=party).only("id").first(),
        "invitation": invitation_to(party, request),
    }
    return render(request, "parties/wall.html", context)


def invitation_to(party: Party, request: HttpRequest) -> dict[str, Any] | None:
    """What parties/wall_invitation.html shows."""
    if not (code := party.code):
        return None
    reach = reach_of(request, preferred=request.GET.get("address", ""))
    return {
        "code": f"{code[:3]} {code[3:]}",
        "reach": reach,
        "link": reach.origin + reverse("join_by_code", args=[code]),
        "to_type": reach.origin.partition("://")[2] + reverse("join").removesuffix("/"),
        "needs_account": not guests_may_join(),
    }
