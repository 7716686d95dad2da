"""Closing a day's deal, and making up for an outage."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q

from game.core.days import GRACE, day_of, end_of
from game.core.hooks import BaseHooks, GameUpdate, Outage
from game.models import Daily, LostDay
from game.models.revisions import revise

#: A day counts as lost if an outage takes an hour of it, or lasts a minute and covers its end.
_LONG_OUTAGE = timedelta(hours=1)
_OUTAGE_AT_MIDNIGHT = timedelta(minutes=1)


class Hooks(BaseHooks):
    def settle(self, now: datetime) -> None:
        """Shows the seed of each day that is over, once its unfinished games have been resigned."""
        for daily in Daily.objects.filter(shown=False, closes_at__lte=now):
            with transaction.atomic():
                if daily.games.filter(outcome="").exists():
                    continue
                if Daily.objects.filter(day=daily.day, shown=False).update(shown=True):
                    revise(daily.games.all(), shown=True)

    def give_time_back(self, outage: Outage) -> Iterable[GameUpdate]:
        _record_lost_days(*outage)
        latest = outage.ended + GRACE
        for daily in Daily.objects.filter(shown=False, closes_at__lte=latest):
            daily.closes_at = min(daily.closes_at + outage.length, latest)
            daily.save(update_fields=["closes_at"])
            yield GameUpdate(Q(daily=daily, outcome=""), {"closes_at": daily.closes_at})


def _record_lost_days(began: datetime, ended: datetime) -> None:
    """Records the days whose deal a player may miss without breaking their streak."""
    day, lost = day_of(began), []
    while (start := end_of(day - timedelta(days=1))) < ended:
        end = end_of(day)
        covers_the_end = ended >= end and ended - began >= _OUTAGE_AT_MIDNIGHT
        if covers_the_end or min(ended, end) - max(began, start) >= _LONG_OUTAGE:
            lost.append(LostDay(day=day))
        day += timedelta(days=1)
    LostDay.objects.bulk_create(lost, ignore_conflicts=True)
