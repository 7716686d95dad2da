"""Taking a seat in a party, and leaving it."""

from contextlib import suppress

from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.core.locks import lock_account, locking
from game.core.viewers import Viewer
from game.models import Game, Party, Player, Seat
from game.parties import names, open_table, referee
from game.parties.codes import party_by_code
from game.parties.schemas import Joining
from game.parties.selectors import IN_A_PARTY_BY_CODE, OPEN, get_party, seats_of
from game.parties.storing import lock_party, save
from game.parties.tallies import read_tallies, write_tallies
from game.refusals import Code, Refusal
from game.web.viewers import address_of, ensure_guest, rate_limited_player


def join_for(request: HttpRequest, viewer: Viewer, body: Joining) -> Party:
    """Leaves any other party by code. A stranger becomes a guest, whom `session_viewer` finds."""
    party = party_by_code(body.code, address=address_of(request))
    with ensure_guest(request, viewer) as player:
        party = join_party(viewer=player, party_id=party.id, name=body.name)
    # Otherwise a party that its room has abandoned would go on dealing to them.
    for other in seats_of(player).filter(IN_A_PARTY_BY_CODE).exclude(party=party):
        with suppress(Refusal):  # It has been deleted meanwhile.
            leave_party(viewer=player, party_id=other.party_id)
    return party


def join_open_table_for(request: HttpRequest, viewer: Viewer) -> Party:
    elsewhere = Game.objects.filter(viewer.own_games, outcome="", party__open_table=False)
    if elsewhere.exists():
        raise Refusal(Code.ILLEGAL, _("You are playing in another party. Leave that one first."))
    with rate_limited_player(request, viewer) as player:
        return join_party(viewer=player, party_id=get_party(OPEN).id, name=None)


def join_party(*, viewer: Viewer, party_id: str, name: str | None) -> Party:
    """Whoever has a seat there already keeps it, and its name."""
    with locking():
        party = lock_party(party_id)
        if party.next_id is None:
            _seat(party, viewer, name)
            return party
    # The room has gone on since the party was looked up.
    return join_party(viewer=viewer, party_id=party.next_id, name=name)


@locking()
def come_back(*, viewer: Viewer, party_id: str) -> Party:
    """Has the turns wait for the viewer again."""
    party = lock_party(party_id)
    if seat := seats_of(viewer).filter(party=party, gone="", awaited=False).first():
        _await(party, seat)
    return party


@locking()
def leave_party(*, viewer: Viewer, party_id: str) -> Party:
    """The results so far stay. A game that is under way is given up when the turn ends."""
    party = lock_party(party_id)
    if (seat := seats_of(viewer).filter(party=party, gone="").first()) and not party.finished_at:
        vacate(party, seat, Seat.Gone.LEFT)
    return party


def vacate(party: Party, seat: Seat, gone: Seat.Gone) -> None:
    """The party must be locked."""
    seat.gone, seat.awaited = gone, False
    if gone == Seat.Gone.LEFT and str(seat.id) not in party.tallies:
        seat.delete()
    else:
        seat.save()
    if referee.have_all_moved(party):
        referee.end_turn(party)
    save(party)


def _seat(party: Party, viewer: Viewer, typed: str | None) -> None:
    account = lock_account(viewer.player_id) if viewer.player_id else None
    seat = seats_of(viewer).filter(party=party).first()
    if seat and not seat.gone:
        return
    check_room(party, seat)
    if seat is None:
        if party.open_table:
            open_table.welcome(party)
        name = _name_for(party, account, typed)
        owner = {"player": account, "guest": viewer.guest, "bot": viewer.by_token}
        seat = Seat(party=party, name=name, **owner)
    _await(party, seat)


def check_room(party: Party, own: Seat | None) -> None:
    if own and own.gone == Seat.Gone.REMOVED:
        raise Refusal(Code.FORBIDDEN, _("The host has removed you from this party."))
    if party.finished_at:
        message = _("This party is over. Ask the host to press “Play again”, and then join.")
        raise Refusal(Code.ILLEGAL, message)
    if not party.door_open:
        raise Refusal(
            Code.FORBIDDEN, _("The host lets no new players join. Ask them to let you in.")
        )
    if open_table.players_at(party).count() >= Party.MOST_PLAYERS:
        message = _("This party is full, with 100 players. Wait for a free seat, or host another.")
        raise Refusal(Code.ILLEGAL, message)


def _name_for(party: Party, account: Player | None, typed: str | None) -> str:
    others = list(party.seats.values_list("name", flat=True))
    if party.open_table:
        # An account that keeps out of the lobby does not show its name here either.
        own = account.name if account and account.listed and not account.barred else ""
        is_free = own and not names.is_taken(own, beside=others)
        return own if is_free else names.given_name(beside=others)
    if party.given_names:
        return names.given_name(beside=others)
    typed = (typed or "").strip()
    if account and typed in ("", account.name):
        return names.untaken(account.name, beside=others)
    if not typed:
        raise Refusal(Code.MALFORMED, _("Type a name, so that the others know who you are."))
    return names.checked_name(typed, beside=others)


def _await(party: Party, seat: Seat) -> None:
    seat.gone, seat.awaited = "", True
    seat.save()
    if tally := (tallies := read_tallies(party)).get(seat.id):
        tally.missed_running = 0
        write_tallies(party, tallies)
    save(party, urgent=False)
