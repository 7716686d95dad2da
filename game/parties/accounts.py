"""What happens to seats and hosted parties when their owner logs in, is locked out or deleted."""

from django.db.models import Q

from game.core.hooks import JoinedMeanwhile
from game.core.locks import lock, locking
from game.core.viewers import Viewer
from game.models import Party, Player, Seat, Stage
from game.models.revisions import revise
from game.parties.joining import vacate
from game.parties.selectors import hosted_by, seats_of
from game.parties.storing import save
from game.parties.tallies import Tally, read_tallies


def claim(guest: str, player: Player) -> None:
    viewer = Viewer(guest=guest)
    for party_id in _party_ids(viewer):
        with locking():
            for party in lock(Party, Q(pk=party_id)):
                if party.host_key == guest:
                    party.host, party.host_guest = player, ""
                if seat := seats_of(viewer).filter(party=party).first():
                    _claim_seat(party, seat, player)
                # A deal may have begun since the guest's other games were claimed.
                revise(party.games.filter(viewer.own_games), player=player)
                save(party)


def withdraw(viewer: Viewer, *, for_good: bool) -> None:
    """Leaves the unfinished parties. `for_good` also takes the account's name off all its seats."""
    for party_id in _party_ids(viewer):
        with locking():
            for party in lock(Party, Q(pk=party_id)):
                _withdraw_from(party, viewer, for_good=for_good)


def forget(player: Player) -> None:
    """The games stay without a player for as long as their party does, which has counted them."""
    if _party_ids(Viewer(player.pk)):
        raise JoinedMeanwhile
    revise(player.games.exclude(party=None), player=None, guest="")


def export(player: Player) -> dict[str, object]:
    seats = player.seats.select_related("party")
    hosted = ("id", "code", "club", "deals", "seconds", "created_at", "finished_at")
    return {
        "parties": [_exported(seat) for seat in seats],
        "hosted_parties": list(player.hosted_parties.order_by("created_at").values(*hosted)),
    }


def _party_ids(viewer: Viewer) -> set[str]:
    hosted = hosted_by(viewer).values_list("pk", flat=True)
    return {*seats_of(viewer).values_list("party", flat=True), *hosted}


def _claim_seat(party: Party, guests: Seat, player: Player) -> None:
    """Nobody has two seats. The guest's is kept, unless it is gone or only the other has played."""
    seats = [guests, *party.seats.filter(player=player)]
    if party.finished_at:
        # Its standings stay as they are, and the account keeps the seat that it had.
        seats.reverse()
    else:
        seats.sort(key=lambda seat: (bool(seat.gone), str(seat.id) not in party.tallies))
    kept, *spare = seats
    for seat in spare:
        seat.player, seat.guest = None, ""
        if party.finished_at:
            seat.save()
        else:
            seat.name = ""
            vacate(party, seat, Seat.Gone.REMOVED)
    party.seats.filter(pk=kept.pk).update(player=player, guest="")


def _withdraw_from(party: Party, viewer: Viewer, *, for_good: bool) -> None:
    if party.host_key == viewer.key:
        if party.stage == Stage.WAITING:
            party.delete()  # Nobody else can start it.
            return
        if for_good:
            party.host = None
    for seat in seats_of(viewer).filter(party=party):
        if for_good:
            seat.player, seat.name = None, ""
            seat.save()
        if not (seat.gone or party.finished_at):
            vacate(party, seat, Seat.Gone.LEFT)
    save(party)


def _exported(seat: Seat) -> dict[str, object]:
    """A tally is as of the start of the present turn, and so tells nothing of the next card."""
    tally = read_tallies(seat.party).get(seat.id, Tally())
    return {
        "party": seat.party_id,
        "open_table": seat.party.open_table,
        "name": seat.name,
        "gone": seat.gone or None,
        "deals": [deal and {"score": deal[0], "lives": deal[1]} for deal in tally.deals],
        "missed": tally.missed,
        "thinking_ms": tally.thinking_ms,
    }
