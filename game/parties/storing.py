"""Every change to a party or to its seats is made between `lock_party` and `save`."""

from datetime import datetime, timedelta

from django.db.models import Q

from game.core.locks import lock
from game.models import Party, Seat
from game.models.ids import is_id
from game.parties.room import party_changed
from game.parties.selectors import OPEN, get_party, no_such_party


def lock_party(party_id: str) -> Party:
    party_id = get_party(OPEN).id if party_id == OPEN else party_id
    for party in lock(Party, Q(pk=party_id)) if is_id(party_id) else ():
        return party
    raise no_such_party()


def save(party: Party, *, urgent: bool = True) -> None:
    party.revision += 1
    party.save(force_update=True)
    party_changed(party.id, urgent=urgent)


def start_clock(party: Party, now: datetime, length: timedelta) -> None:
    party.began_at, party.due_at = now, now + length


def go_on_in_next(party: Party, seats: list[Seat]) -> Party:
    """Makes the party that follows a finished one. It takes over the code and these seats."""
    kept = ("code", "open_table", "host_id", "host_guest", "club_id")
    options = ("deals", "seconds", "given_names", "door_open")
    following = Party(**{name: getattr(party, name) for name in kept + options})
    party.code = None
    party.save(force_update=True)
    following.save(force_insert=True)
    copied = ("player_id", "guest", "name", "bot", "gone", "awaited")
    Seat.objects.bulk_create(
        Seat(party=following, **{it: getattr(seat, it) for it in copied}) for seat in seats
    )
    party.next = following
    return following
