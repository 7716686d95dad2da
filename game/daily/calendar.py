"""One month of daily deals, with what the viewer made of each."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Min
from django.utils.translation import gettext as _

from game.core.days import today
from game.core.viewers import Viewer
from game.daily.endings import Ending, ending_of
from game.models import Daily, Game
from game.refusals import Code, Refusal
from game.web.months import Month, lay_out, month_after, read_month

#: The endings without a mark of their own are wins.
_MARKS = {
    Ending.FLAWLESS: "flawless",
    Ending.OUT: "out",
    Ending.LOST: "out",
    Ending.STOPPED: "stopped",
}


class Square(NamedTuple):
    day: date
    #: Whether there is a deal to go to. A past day on which nobody played has none.
    has_deal: bool
    #: Whether the viewer has acted in that day's game, which is also what a streak counts.
    played: bool
    ending: Ending | None

    @property
    def mark(self) -> str:
        if not self.played:
            return ""
        return _MARKS.get(self.ending, "won") if self.ending else "playing"


def month_for(viewer: Viewer, typed: str | None, *, around: date) -> Month[Square]:
    """The month that was typed, as in 2026-03, or else that of the day `around`."""
    current = today()
    since = Daily.objects.aggregate(day=Min("day"))["day"] or current
    first = read_month(typed) if typed else max(around, min(since, current)).replace(day=1)
    if first < min(since, current).replace(day=1):
        raise Refusal(Code.NOT_FOUND, _("That month is before this site’s first daily deal."))

    span = first, min(month_after(first) - timedelta(days=1), current)
    dealt = {current, *Daily.objects.filter(day__range=span).values_list("day", flat=True)}
    endings = _own_endings(viewer, span)
    return lay_out(
        first, lambda day: Square(day, day in dealt, day in endings, endings.get(day)), since=since
    )


def _own_endings(viewer: Viewer, span: tuple[date, date]) -> dict[date, Ending | None]:
    """For each day that the viewer has played. A game in progress has None."""
    if viewer.player_id is None:
        return {}
    games = Game.objects.filter(viewer.own_games, kind="daily", daily__day__range=span)
    rows = games.exclude(started_at=None).values_list("daily", "outcome", "lives")
    return {day: ending_of(outcome, lives) if outcome else None for day, outcome, lives in rows}
