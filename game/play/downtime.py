"""Giving back the time that an outage took, before any deadline is enforced.

An outage is a gap in the heartbeat: no process ran, the database was away, or the clock jumped.
"""

from datetime import datetime, timedelta

from django.db.models import F, Q
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from game.core.hooks import Outage, all_hooks
from game.core.locks import lock_games, locking
from game.models import Game, Heartbeat
from game.models.revisions import revise
from game.play.selectors import any_of

_BEAT = timedelta(seconds=2)
_SHORTEST_OUTAGE = timedelta(seconds=6)


def beat() -> None:
    """Call it once a second."""
    now = timezone.now()
    last = Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})[0].at
    if now - last >= _SHORTEST_OUTAGE:
        give_time_back(now=now)
    elif abs(now - last) >= _BEAT:
        Heartbeat.objects.filter(at=last).update(at=now)


def give_time_back(*, now: datetime) -> None:
    """Makes up for an outage that has just ended, if there was one. Workers may call it at once."""
    stale = Heartbeat.objects.filter(at__lte=now - _SHORTEST_OUTAGE)
    for last in stale.values_list("at", flat=True):
        with locking():
            # A second worker waits at this update, and then finds nothing to do.
            if Heartbeat.objects.filter(at=last).update(at=now):
                _postpone(Outage(last, now))


def _postpone(outage: Outage) -> None:
    # The features lock their contests first, as games come last in the order of locks.
    updates = [update for hooks in all_hooks() for update in hooks.give_time_back(outage)]
    lock_games(any_of([Q(outcome=""), *(update.games for update in updates)]))
    for update in updates:
        revise(Game.objects.filter(update.games), **update.fields)
    later = F("deadline") + outage.length
    revise(Game.objects.filter(outcome=""), deadline=Least(later, Coalesce("closes_at", later)))
