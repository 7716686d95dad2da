"""The days on which someone has played, in a game of any kind."""

from datetime import date
from typing import NamedTuple

from django.db.models import Case, When

from game.core.days import day_of, today
from game.core.viewers import Viewer
from game.models import Game, Outcome
from game.web.months import Month, lay_out, read_month

#: For each day, in order, whether it had a win.
Days = dict[date, bool]


class Square(NamedTuple):
    day: date
    #: "won", "played" or "".
    mark: str


def days_played(owner: Viewer) -> Days:
    """A day counts if a game was begun or won on it. Only the player may see which had a win."""
    games = Game.objects.filter(owner.own_games, played=True, started_at__isnull=False)
    won_at = Case(When(outcome=Outcome.WON, voided=False, then="finished_at"))
    rows = list(games.values_list("started_at", won_at))
    days = {day_of(began): False for began, _ in rows if began}
    days |= {day_of(won): True for _, won in rows if won}
    return dict(sorted(days.items()))


def month_of(days: Days, typed: str | None) -> Month[Square]:
    """The month that was typed, or else the present one."""

    def square(day: date) -> Square:
        return Square(day, "" if day not in days else "won" if days[day] else "played")

    first = read_month(typed) if typed else today().replace(day=1)
    since = min(days, default=today())
    return lay_out(max(first, since.replace(day=1)), square, since=since)
