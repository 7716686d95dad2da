"""One month of daily deals, with what the viewer made of each."""

from calendar import Calendar
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Min
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from game.core.days import today
from game.core.viewers import Viewer
from game.daily.endings import Ending, ending_of
from game.models import Daily, Game
from game.refusals import Code, Refusal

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


class Month(NamedTuple):
    #: Months are named by their first day.
    first: date
    #: The seven days of its first week, for the columns' headings.
    weekdays: tuple[date, ...]
    #: The days of other months are None.
    weeks: list[list[Square | None]]
    previous: date | None
    next: date | None


def month_for(viewer: Viewer, typed: str | None, *, around: date) -> Month:
    """The month that was typed, as in 2026-03, or else that of the day `around`."""
    current = today()
    first_deal = Daily.objects.aggregate(day=Min("day"))["day"] or current
    earliest, latest = min(first_deal, current).replace(day=1), current.replace(day=1)
    first = _checked(typed, earliest, latest) if typed else max(around.replace(day=1), earliest)
    following = (first + timedelta(days=31)).replace(day=1)

    span = first, min(following - timedelta(days=1), current)
    dealt = {current, *Daily.objects.filter(day__range=span).values_list("day", flat=True)}
    endings = _own_endings(viewer, span)
    # Django numbers the weekdays from Sunday, and Python from Monday.
    weeks = Calendar(int(get_format("FIRST_DAY_OF_WEEK")) - 1).monthdatescalendar(
        first.year, first.month
    )

    def square(day: date) -> Square | None:
        if day.month != first.month:
            return None
        return Square(day, day in dealt, day in endings, endings.get(day))

    return Month(
        first,
        weekdays=tuple(weeks[0]),
        weeks=[[square(day) for day in week] for week in weeks],
        previous=(first - timedelta(days=1)).replace(day=1) if first > earliest else None,
        next=following if first < latest else None,
    )


def _checked(typed: str, earliest: date, latest: date) -> date:
    try:
        year, month = typed.split("-")
        first = date(int(year), int(month), 1)
    except (ValueError, OverflowError):
        message = _("There is no such month. Write it as in %(example)s.")
        raise Refusal(Code.MALFORMED, message % {"example": f"{latest:%Y-%m}"}) from None
    if first > latest:
        raise Refusal(Code.NOT_FOUND, _("That month has not begun yet."))
    if first < earliest:
        raise Refusal(Code.NOT_FOUND, _("That month is before this site’s first daily deal."))
    return first


def _own_endings(viewer: Viewer, span: tuple[date, date]) -> dict[date, Ending | None]:
    """For each day that the viewer has played. A game in progress has None."""
    if viewer.player_id is None:
        return {}
    games = Game.objects.filter(viewer.own_games, kind="daily", daily__day__range=span)
    rows = games.exclude(started_at=None).values_list("daily", "outcome", "lives")
    return {day: ending_of(outcome, lives) if outcome else None for day, outcome, lives in rows}
