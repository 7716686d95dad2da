"""The button that makes a party, and the party's page for a projector."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from game.core.viewers import session_viewer
from game.parties.guests import guests_may_join
from game.parties.hosting import host_for
from game.parties.reach import reach_of
from game.parties.schemas import NewParty
from game.parties.selectors import get_party
from game.web.pages import personal_page


@require_POST
def host(request: HttpRequest) -> HttpResponse:
    options = NewParty(club=request.POST.get("club"))
    return redirect("party_wall", host_for(request, session_viewer(request), options).id)


@personal_page
def wall(request: HttpRequest, party_id: str) -> HttpResponse:
    party = get_party(party_id)
    if party.next_id and not party.open_table:
        # The code has gone on with the room.
        while party.next:
            party = party.next
        return redirect("party_wall", party.id)
    context = {
        "party_id": party_id,
        "is_open_table": party.open_table,
        "invitation": party.code and _invitation(request, party.code),
    }
    return render(request, "parties/wall.html", context)


def _invitation(request: HttpRequest, code: str) -> dict[str, Any]:
    reach = reach_of(request, preferred=request.GET.get("address", ""))
    return {
        "code": f"{code[:3]} {code[3:]}",
        "reach": reach,
        "link": reach.origin + reverse("join_by_code", args=[code]),
        "to_type": reach.origin.partition("://")[2] + reverse("join").removesuffix("/"),
        "needs_account": not guests_may_join(),
    }
