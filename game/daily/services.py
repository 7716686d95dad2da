"""A day's deal. Its first player deals it and the timer closes it, so it needs no scheduler."""

from datetime import date, datetime

from django.db import transaction

from game.core.days import GRACE, end_of
from game.models import Daily
from game.models.revisions import revise
from game.play.seeds import take_fair_seed


def deal_of(*, day: date) -> Daily:
    """Of two first visitors, the primary key lets one store a seed, and the other reads it."""
    if daily := Daily.objects.filter(day=day).first():
        return daily
    # Taken beforehand: a search for a seed must not hold a transaction open.
    fields = {"seed": take_fair_seed(), "closes_at": end_of(day) + GRACE}
    return Daily.objects.get_or_create(day=day, defaults=fields)[0]


def close_days(*, now: datetime) -> None:
    """Shows the seed of each day that is over, once its unfinished games have been resigned."""
    for daily in Daily.objects.filter(shown=False, closes_at__lte=now):
        with transaction.atomic():
            if daily.games.filter(outcome="").exists():
                continue
            if Daily.objects.filter(day=daily.day, shown=False).update(shown=True):
                revise(daily.games.all(), shown=True)
