"""The open table: a chain of public parties, which sleeps while nobody plays or watches."""

from datetime import datetime, timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from game import hub
from game.core.locks import locking
from game.engine.players import Strength
from game.models import Party, Seat, Stage
from game.parties.room import PartyRoom, is_watched
from game.parties.states import PODIUM
from game.parties.storing import go_on_in_next, lock_party, save, start_clock
from game.runtime.threads import in_thread

COUNTDOWN = timedelta(seconds=12)
#: The advisor's levels fill the table up to this many seats.
_FULL_AT = 8


def players_at(party: Party) -> QuerySet[Seat]:
    return party.seats.filter(advisor=None, gone="")


def is_deserted(party: Party) -> bool:
    return party.open_table and not is_watched(party) and not _has_players(party)


@locking()
def wake(party_id: str) -> None:
    """Starts the countdown for a spectator, if it sleeps."""
    party = lock_party(party_id)
    if party.stage == Stage.WAITING and party.due_at is None:
        _count_down(party, timezone.now(), COUNTDOWN)
        save(party)


async def wake_for_spectators() -> None:
    """Another worker may have put it to sleep, as it did not know of this one's sockets."""
    for room in list(hub.local.rooms.values()):
        if isinstance(room, PartyRoom) and room.is_asleep:
            await in_thread(partial(wake, room.key))


def welcome(party: Party) -> None:
    """Call it before seating a player, who should not have to wait for a deal of bots alone."""
    if party.stage != Stage.WAITING and not _has_players(party):
        put_to_sleep(party)
    if party.due_at is None:
        _count_down(party, timezone.now(), COUNTDOWN)


def put_to_sleep(party: Party) -> None:
    """Drops the deal that the bots are playing, if there is one."""
    party.games.all().delete()
    party.stage, party.seeds, party.tallies, party.last_turn = Stage.WAITING, [], {}, None
    party.turn = party.turned = 0
    party.began_at = party.due_at = None


def free_seats_of_bots(party: Party) -> None:
    """The weakest make room first."""
    free = max(0, _FULL_AT - players_at(party).count())
    party.seats.filter(advisor__lte=len(Strength) - free).delete()


def follow(party: Party, now: datetime) -> None:
    """Makes the next party, with those who came too late for the one that has just finished."""
    late = list(players_at(party).filter(game=None))
    following = go_on_in_next(party, late)
    if late:
        _count_down(following, now, PODIUM + COUNTDOWN)
        save(following)


def _has_players(party: Party) -> bool:
    """Those who have played and left count too, as their results must stay."""
    return party.seats.filter(advisor=None).exists()


def _count_down(party: Party, now: datetime, length: timedelta) -> None:
    start_clock(party, now, length)
    if not party.seats.exclude(advisor=None).exists():
        Seat.objects.bulk_create(
            Seat(party=party, advisor=level, name=level.name.title(), bot=True, awaited=False)
            for level in Strength
        )
