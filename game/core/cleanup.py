"""Deleting what nobody can ask for any more. Any process may do it, at any time."""

from datetime import datetime, timedelta
from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.core.viewers import GUEST_LIFETIME
from game.leaderboards.selectors import periods_of
from game.models import Attempt, Game, Invitation, Notice, Report, Standing, Tournament
from game.tournaments.selectors import HAS_ENTRANTS

_UNTOUCHED_LIFETIME = timedelta(days=1)
_NOTICE_LIFETIME = timedelta(days=30)
_RECORD_LIFETIME = timedelta(days=365)
#: Few enough for a transaction that a move on SQLite hardly notices.
_BATCH = 100


def clean_up() -> bool:
    """Deletes a batch of the first kind that has any. False once nothing is left."""
    now = timezone.now()
    guests_games = Game.objects.filter(player=None).exclude(guest="")
    return any(
        _delete_some(rows)
        for rows in (
            Session.objects.filter(expire_date__lt=now),
            Game.objects.filter(played=False, finished_at__lt=now - _UNTOUCHED_LIFETIME),
            guests_games.filter(finished_at__lt=now - GUEST_LIFETIME),
            Attempt.objects.filter(player=None, at__lt=now - GUEST_LIFETIME),
            Notice.objects.filter(at__lt=now - _NOTICE_LIFETIME),
            Tournament.objects.filter(
                ~HAS_ENTRANTS, shown=True, ends_at__lt=now - _UNTOUCHED_LIFETIME
            ),
            # A deleted club's tournament is for its entrants alone.
            Tournament.objects.filter(private=True, club=None, shown=True).exclude(
                entrants__player__isnull=False
            ),
            Report.objects.filter(handled=True, created_at__lt=now - _RECORD_LIFETIME),
            LogEntry.objects.filter(action_time__lt=now - _RECORD_LIFETIME),
            Invitation.objects.filter(expires_at__lt=now),
            Standing.objects.exclude(period__in=kept_periods(now)),
        )
    )


def kept_periods(now: datetime) -> set[str]:
    """Those that the leaderboards show, with a day to spare each way for clocks that differ."""
    days = (now + timedelta(days=offset) for offset in (-1, 0, 1))
    return {period for day in days for period in periods_of(day).values()}


def _delete_some(rows: QuerySet[Any]) -> bool:
    # The search takes no lock. The condition is tested again under one.
    keys = list(rows.values_list("pk", flat=True)[:_BATCH])
    if keys:
        with transaction.atomic():
            rows.filter(pk__in=keys).delete()
    return bool(keys)
