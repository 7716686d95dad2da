"""Where other pages send a viewer who wants to get to a party."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from game.core.viewers import Viewer
from game.models import Club, Party, Stage
from game.parties.selectors import own_party, seats_of

#: A club stops offering a party that has not been started within this time.
_OFFERED_FOR = timedelta(hours=2)


class PartyLink(NamedTuple):
    id: str
    url: str
    open_table: bool


def link_to_own_party(viewer: Viewer) -> PartyLink | None:
    party = own_party(viewer)
    return _link(party, viewer) if party else None


def link_to_clubs_party(club: Club, viewer: Viewer) -> PartyLink | None:
    is_fresh = ~Q(stage=Stage.WAITING) | Q(created_at__gt=timezone.now() - _OFFERED_FOR)
    party = club.parties.filter(is_fresh, finished_at=None).order_by("-created_at").first()
    return _link(party, viewer) if party else None


def asks_for_results(request: HttpRequest) -> bool:
    """With `?results`, a party's page or wall stays with it although its room has gone on."""
    return "results" in request.GET


def newest_of_room(party: Party) -> Party:
    """The party that has the room's code now."""
    while party.next:
        party = party.next
    return party


def _link(party: Party, viewer: Viewer) -> PartyLink:
    """A player goes to their board, a host without a seat to the wall, and others to joining."""
    if seats_of(viewer).filter(party=party, gone="").exists():
        url = reverse("party", args=[party.id])
    elif party.host_key == viewer.key:
        url = reverse("party_wall", args=[party.id])
    else:
        url = reverse("join_by_code", args=[party.code])
    return PartyLink(party.id, url, party.open_table)
