"""Reading the daily deals: one day, and a player's streak."""

from datetime import date, timedelta
from itertools import pairwise

from django.utils import timezone
from django.utils.translation import gettext as _

from game.core.days import end_of, today
from game.core.viewers import Viewer
from game.daily.schemas import Day
from game.engine import Rules
from game.models import Daily, Game, LostDay
from game.play.schemas import Result
from game.play.selectors import has_played, open_games
from game.refusals import Code, Refusal

_ONE_DAY = timedelta(days=1)


def checked_day(day: date | None) -> date:
    """The given day, or today by default. A future day is refused."""
    current = today()
    if day and day > current:
        raise Refusal(Code.NOT_FOUND, _("That day has not begun yet."))
    return day or current


def own_daily_game(viewer: Viewer, day: date) -> Game | None:
    if viewer.player_id is None:
        return None
    return Game.objects.filter(viewer.own_games, daily_id=day).first()


def warm_up_seed(viewer: Viewer) -> str | None:
    """Yesterday's seed, if it is a contest deal that is shown, and the viewer has not played it."""
    daily = Daily.objects.filter(day=today() - _ONE_DAY, shown=True, rules=Rules.LIVES).first()
    return daily.seed if daily and not has_played(viewer, daily.seed) else None


def open_game_of_another_day(viewer: Viewer, day: date) -> str | None:
    if viewer.player_id is None:
        return None
    games = open_games(viewer, "daily").exclude(daily_id=day)
    return games.values_list("id", flat=True).first()


def day_for(viewer: Viewer, day: date) -> Day:
    """A day's deal, with the viewer's result and streak."""
    daily, game = Daily.objects.filter(day=day).first(), own_daily_game(viewer, day)
    streak, best = streaks(viewer)
    return Day(
        day=day,
        ends_in_ms=max(0, (end_of(day) - timezone.now()) // timedelta(milliseconds=1)),
        dealt=daily is not None,
        rules=Rules(daily.rules) if daily else Rules.LIVES if day == today() else None,
        seed=daily.seed if daily and daily.shown else None,
        game=game.id if game else None,
        result=Result.of(game) if game and game.outcome else None,
        streak=streak,
        best_streak=best,
    )


def streaks(viewer: Viewer) -> tuple[int, int]:
    """The current and the best number of days in a row with a move on the daily deal.

    The current streak may end yesterday. Missing a day that an outage took does not break a streak.
    """
    if viewer.player_id is None:
        return 0, 0
    games = Game.objects.filter(viewer.own_games, kind="daily", daily__isnull=False)
    days = sorted(games.exclude(started_at=None).values_list("daily_id", flat=True))
    return runs_of(days)


def runs_of(days: list[date]) -> tuple[int, int]:
    """The current and the longest run in these sorted days."""
    if not days:
        return 0, 0
    lost = set(LostDay.objects.filter(day__gt=days[0]).values_list("day", flat=True))

    def is_unbroken(since: date, until: date) -> bool:
        return all(since + step * _ONE_DAY in lost for step in range(1, (until - since).days))

    runs = [1]
    for before, day in pairwise(days):
        runs.append(runs[-1] + 1 if is_unbroken(before, day) else 1)
    return runs[-1] if is_unbroken(days[-1], today()) else 0, max(runs)
