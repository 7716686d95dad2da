"""Ends each turn when its time is up, and never charges players for the time of an outage."""

import asyncio
import math
import time
from datetime import datetime, timedelta

from django.utils import timezone

from game.core.locks import locking
from game.models import Party, Stage
from game.models.parties import TURNS
from game.parties import open_table, referee
from game.parties.storing import lock_party, save, start_clock
from game.runtime import outages
from game.runtime.isolation import isolated
from game.runtime.threads import for_move

#: A pause ends by itself after this long, in case the host has gone.
LONGEST_PAUSE = timedelta(minutes=10)
#: A turn is shorter than the outages that `downtime.py` notices. So this clock takes it for an
#: outage if it runs this much later than it should have.
_LATE = timedelta(seconds=1.5)
#: After an outage, a turn gets this much more time, in which the phones connect again.
_TIME_TO_RECONNECT = timedelta(seconds=10)
_LONGEST_SLEEP = 0.9


class Clock:
    """Each worker has one. It looks at the parties once a second, and whenever one is due."""

    def __init__(self) -> None:
        self._looked_at = -math.inf

    async def tick(self) -> None:
        # It queues with the moves, so a move that has arrived in time is made first.
        due_at = await for_move(self._look)
        left = (due_at - timezone.now()).total_seconds() if due_at else math.inf
        await asyncio.sleep(min(_LONGEST_SLEEP, left))

    def _look(self) -> datetime | None:
        began, before = time.monotonic(), self._looked_at
        is_late = began - before > _LONGEST_SLEEP + _LATE.total_seconds()
        due_at = settle_turns(after_outage=is_late or outages.was_noticed_since(before))
        self._looked_at = began
        return due_at


def settle_turns(*, after_outage: bool = False) -> datetime | None:
    """Returns when the next party is due."""
    running = Party.objects.filter(due_at__isnull=False).exclude(stage=Stage.WAITING)
    due = []
    for party_id, due_at, stage, paused in running.values_list("id", "due_at", "stage", "paused"):
        has_work = due_at and due_at <= timezone.now() and (paused or stage in TURNS)
        if has_work or after_outage:
            with isolated(f"party {party_id}"):
                due_at = _settle(party_id, after_outage=after_outage)
        if due_at and due_at > timezone.now():
            due.append(due_at)
    return min(due, default=None)


def resume(party: Party, now: datetime, extra: timedelta = timedelta()) -> None:
    """Starts the clock of the present turn or break anew, and ends a turn that all have played."""
    party.paused = False
    start_clock(party, now, referee.full_time(party) + extra)
    if referee.have_all_moved(party):
        referee.end_turn(party)


@locking()
def _settle(party_id: str, *, after_outage: bool) -> datetime | None:
    party, now = lock_party(party_id), timezone.now()
    if party.due_at is None or party.stage == Stage.WAITING:
        return None
    overdue = now - party.due_at
    if open_table.is_deserted(party):
        open_table.put_to_sleep(party)
    elif party.paused:
        if overdue >= timedelta():
            resume(party, now)
    elif after_outage or overdue > _LATE:
        resume(party, now, _TIME_TO_RECONNECT)
    elif overdue >= timedelta() and party.stage in TURNS:
        referee.end_turn(party)
    save(party)
    return party.due_at
