"""Finding parties and seats."""

from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from game.core.viewers import Viewer
from game.models import Party, Seat
from game.models.ids import get_by_id
from game.refusals import Code, Refusal

#: In an address, this stands for the id of the open table's present party.
OPEN = "open"
#: What the open table's parties are made with.
OPEN_TABLE = {"open_table": True, "deals": 1, "seconds": 8}
#: Selects the seats that are taken in unfinished parties, except at the open table.
IN_A_PARTY_BY_CODE = Q(gone="", party__finished_at=None, party__open_table=False)


def no_such_party() -> Refusal:
    return Refusal(Code.NOT_FOUND, _("There is no such party. Ask its host for the code."))


def get_party(party_id: str) -> Party:
    """The open table is made when it is first asked for."""
    if party_id == OPEN:
        return Party.objects.get_or_create(open_table=True, finished_at=None, defaults=OPEN_TABLE)[
            0
        ]
    return get_by_id(Party.objects.all(), party_id, no_such_party)


def hosted_by(viewer: Viewer) -> QuerySet[Party]:
    if viewer.player_id is not None:
        return Party.objects.filter(host=viewer.player_id)
    return Party.objects.filter(
        Q(host=None, host_guest=viewer.guest) if viewer.guest else Q(pk=None)
    )


def seats_of(viewer: Viewer) -> QuerySet[Seat]:
    return Seat.objects.filter(viewer.own_games)


def of_their_owners(seats: Collection[Seat]) -> Q:
    """Selects the games, or all the seats, of those who have these seats."""
    accounts = Q(player__in=[seat.player_id for seat in seats if seat.player_id])
    return accounts | Q(player=None, guest__in=[seat.guest for seat in seats if seat.guest])


def busy_elsewhere(seats: Collection[Seat]) -> set[str]:
    """The keys of those owners who have a seat in an unfinished party by code."""
    others = Seat.objects.filter(of_their_owners(seats), IN_A_PARTY_BY_CODE)
    return {seat.key for seat in others}


def own_party(viewer: Viewer) -> Party | None:
    """The newest unfinished party that the viewer hosts or has a seat in."""
    if not viewer.key:
        return None
    seated, hosted = (
        seats_of(viewer).filter(gone="").values("party"),
        hosted_by(viewer).values("pk"),
    )
    own = Party.objects.filter(Q(pk__in=seated) | Q(pk__in=hosted), finished_at=None)
    return own.order_by("-created_at").first()
