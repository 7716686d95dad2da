"""What a party's host can do. Each action gives the same result if it comes twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from game.core.locks import lock_owner, locking
from game.core.membership import get_club
from game.core.viewers import Viewer
from game.models import Party, Seat, Stage
from game.models.parties import TURNS
from game.parties import clock, codes, names, referee
from game.parties.crowns import crown
from game.parties.dealing import deal_next
from game.parties.joining import vacate
from game.parties.schemas import NewParty, Options, Skip
from game.parties.selectors import busy_elsewhere, get_party, hosted_by
from game.parties.storing import go_on_in_next, lock_party, save
from game.refusals import Code, Refusal
from game.runtime import limits
from game.web.viewers import address_of, ensure_guest, limit_key


def host_for(request: HttpRequest, viewer: Viewer, body: NewParty) -> Party:
    """A stranger becomes a guest, whom `session_viewer` then finds."""
    limits.spend(limits.NEW_GROUPS, limit_key(request, viewer))
    with ensure_guest(request, viewer) as host:
        party = host_party(viewer=host, options=body)
    codes.note_as_known(party.code or "", address=address_of(request))
    return party


@locking()
def host_party(*, viewer: Viewer, options: NewParty) -> Party:
    """Returns the viewer's own party of this sort if it is still untouched, or else a new one."""
    club = get_club(options.club, viewer) if options.club else None
    fields = options.model_dump() | {"club": club}
    lock_owner(viewer)
    untouched = hosted_by(viewer).filter(revision=0, seats=None, **fields)
    if party := untouched.first():
        # It is kept for a day from now.
        untouched.update(created_at=timezone.now())
        return party
    host = {"host_id": viewer.player_id, "host_guest": viewer.guest}
    return Party.objects.create(code=codes.new_code(), **host, **fields)


def start(*, viewer: Viewer, party_id: str) -> None:
    party = _require_host(get_party(party_id), viewer)
    if party.stage == Stage.WAITING and not party.seats.filter(gone="").exists():
        raise Refusal(Code.ILLEGAL, _("Nobody has joined yet. Show the code, and then start."))
    limits.spend(limits.NEW_GAMES, viewer.key)
    deal_next(party_id, only_if=lambda party: party.stage == Stage.WAITING)


def pause(*, viewer: Viewer, party_id: str) -> None:
    """Moves are still taken, but the turn does not end."""
    with _changing(party_id, viewer) as party:
        if party.due_at:
            party.paused = True
            party.due_at = timezone.now() + clock.LONGEST_PAUSE


def resume(*, viewer: Viewer, party_id: str) -> None:
    with _changing(party_id, viewer) as party:
        if party.paused:
            clock.resume(party, timezone.now())


def skip(*, viewer: Viewer, party_id: str, what: Skip) -> None:
    """Ends the present turn or break as if its time were up, and any pause with it."""

    def is_meant(party: Party) -> bool:
        present = {"deal": len(party.seeds), "turn": party.turn, "phase": party.stage}
        return what.model_dump(exclude_none=True).items() <= present.items()

    with _changing(party_id, viewer) as party:
        if party.stage in TURNS and is_meant(party):
            party.paused = False
            referee.end_turn(party)
            return
    deal_next(party_id, only_if=lambda party: party.stage == Stage.BREAK and is_meant(party))


def end(*, viewer: Viewer, party_id: str) -> None:
    """Ends the present turn as a skip does, and then the party, with the scores so far."""
    with _changing(party_id, viewer) as party:
        if party.stage == Stage.WAITING:
            raise Refusal(Code.ILLEGAL, _("This party has not started yet."))
        party.paused = False
        if party.stage in TURNS:
            referee.end_turn(party, is_last=True)
        if party.stage == Stage.BREAK:
            referee.finish(party, timezone.now())


def set_options(*, viewer: Viewer, party_id: str, options: Options) -> None:
    with _changing(party_id, viewer) as party:
        if options.deals not in (None, party.deals) and party.stage != Stage.WAITING:
            raise Refusal(Code.ILLEGAL, _("The number of deals is fixed once a party has started."))
        if options.given_names and not party.given_names:
            _give_out_names(party)
        for name, value in options.model_dump(exclude_none=True).items():
            setattr(party, name, value)


def rename(*, viewer: Viewer, party_id: str, seat_id: int, name: str) -> None:
    with _changing(party_id, viewer) as party:
        seat = _get_seat(party, seat_id)
        others = party.seats.exclude(pk=seat.pk).values_list("name", flat=True)
        seat.name = names.checked_name(name, beside=others)
        seat.save()


@locking()
def remove(*, viewer: Viewer, party_id: str, seat_id: int) -> None:
    """The seat loses its name and its place, and its owner cannot join again."""
    party = _require_host(lock_party(party_id), viewer)
    seat = _get_seat(party, seat_id)
    seat.name = ""
    vacate(party, seat, Seat.Gone.REMOVED)
    crown(party)


def again(*, viewer: Viewer, party_id: str) -> Party:
    """The next party of the same room, which waits for its start."""
    with _changing(party_id, viewer) as party:
        if party.stage != Stage.FINISHED:
            raise Refusal(Code.ILLEGAL, _("This party is not over yet."))
        if party.next:
            return party.next
        if party.code is None:
            raise Refusal(Code.ILLEGAL, _("This party’s code has expired. Host a new party."))
        seats = party.seats.exclude(gone=Seat.Gone.LEFT).exclude(player=None, guest="")
        busy = busy_elsewhere(seats)
        return go_on_in_next(party, [seat for seat in seats if seat.gone or seat.key not in busy])


@contextmanager
def _changing(party_id: str, viewer: Viewer) -> Iterator[Party]:
    with locking():
        party = _require_host(lock_party(party_id), viewer)
        yield party
        save(party)


def _require_host(party: Party, viewer: Viewer) -> Party:
    if not viewer.key or viewer.key != party.host_key:
        raise Refusal(Code.FORBIDDEN, _("Only the party’s host can do this."))
    return party


def _get_seat(party: Party, seat_id: int) -> Seat:
    for seat in party.seats.filter(pk=seat_id):
        return seat
    raise Refusal(Code.NOT_FOUND, _("This player is no longer in the party."))


def _give_out_names(party: Party) -> None:
    seats = list(party.seats.exclude(name=""))
    for count, seat in enumerate(seats):
        seat.name = names.given_name(beside=[other.name for other in seats[:count]])
    Seat.objects.bulk_update(seats, ["name"])
