"""Giving back the time that an outage took, before any deadline is enforced.

An outage is a gap in the heartbeat: no process ran, the database was away, or the clock jumped.
"""

from datetime import datetime, timedelta

from django.db.models import F, Q
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from game.core.days import GRACE, day_of, end_of
from game.core.locks import lock_games, lock_races, lock_tournaments, locking
from game.models import Daily, Game, Heartbeat, LostDay, RaceStatus
from game.models.revisions import revise

_BEAT = timedelta(seconds=2)
_SHORTEST_OUTAGE = timedelta(seconds=6)
#: A day is lost to an outage that takes this much of it, or a minute's outage across its end.
_SPOILS_A_DAY = timedelta(hours=1)
_SPOILS_AN_EVENING = timedelta(minutes=1)


def beat() -> None:
    """Call it once a second."""
    now = timezone.now()
    last = Heartbeat.objects.get_or_create(pk=1, defaults={"at": now})[0].at
    if now - last >= _SHORTEST_OUTAGE:
        give_time_back(now=now)
    elif abs(now - last) >= _BEAT:
        Heartbeat.objects.filter(at=last).update(at=now)


def give_time_back(*, now: datetime) -> None:
    """Makes up for an outage that has just ended, if there was one. Any number may call it."""
    for last in Heartbeat.objects.filter(at__lte=now - _SHORTEST_OUTAGE).values_list(
        "at", flat=True
    ):
        with locking():
            # Whoever comes second waits here, and then finds nothing to do.
            if Heartbeat.objects.filter(at=last).update(at=now):
                _postpone(now - last, now)
                _excuse_days(last, now)


def _postpone(lost: timedelta, now: datetime) -> None:
    races = lock_races(Q(status__in=[RaceStatus.WAITING, RaceStatus.RUNNING]))
    ending = lock_tournaments(Q(shown=False, starts_at__lt=now, ends_at__lte=now + GRACE))
    lock_games(Q(outcome="") | Q(race__in=races))
    games = Game.objects.filter(outcome="")
    for race in races:
        if race.status == RaceStatus.WAITING:
            race.joined_at = min(now, race.joined_at + lost)
        else:
            race.lost_ms += lost // timedelta(milliseconds=1)
            games.filter(race=race).update(closes_at=race.ends_at)
        race.save(update_fields=["joined_at", "lost_ms"])
    revise(Game.objects.filter(race__in=[race for race in races if race.void]), ranked=False)
    for daily in Daily.objects.filter(shown=False, closes_at__lte=now + GRACE):
        daily.closes_at = min(daily.closes_at + lost, now + GRACE)
        daily.save(update_fields=["closes_at"])
        games.filter(daily=daily).update(closes_at=daily.closes_at)
    for tournament in ending:
        tournament.ends_at = min(tournament.ends_at + lost, now + GRACE)
        tournament.save(update_fields=["ends_at"])
        games.filter(tournament=tournament).update(closes_at=tournament.ends_at)
    later = F("deadline") + lost
    revise(games, deadline=Least(later, Coalesce("closes_at", later)))


def _excuse_days(began: datetime, ended: datetime) -> None:
    day, lost = day_of(began), []
    while (start := end_of(day - timedelta(days=1))) < ended:
        end = end_of(day)
        takes_the_end = ended >= end and ended - began >= _SPOILS_AN_EVENING
        if takes_the_end or min(ended, end) - max(began, start) >= _SPOILS_A_DAY:
            lost.append(LostDay(day=day))
        day += timedelta(days=1)
    LostDay.objects.bulk_create(lost, ignore_conflicts=True)
