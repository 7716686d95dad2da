"""A month as a calendar shows it. Months are named by their first day."""

from calendar import Calendar
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Generic, TypeVar

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from game.core.days import today
from game.refusals import Code, Refusal

_Square = TypeVar("_Square")


@dataclass(frozen=True, slots=True)
class Month(Generic[_Square]):
    first: date
    #: The seven days of its first week, for the columns' headings.
    weekdays: tuple[date, ...]
    #: The days of other months are None.
    weeks: list[list[_Square | None]]
    previous: date | None
    next: date | None


def read_month(typed: str) -> date:
    """Reads a month such as 2026-03, and refuses one that has not begun."""
    try:
        year, month = typed.split("-")
        first = date(int(year), int(month), 1)
    except (ValueError, OverflowError):
        message = _("There is no such month. Write it as in %(example)s.")
        raise Refusal(Code.MALFORMED, message % {"example": f"{today():%Y-%m}"}) from None
    if first > today():
        raise Refusal(Code.NOT_FOUND, _("That month has not begun yet."))
    return first


def month_after(first: date) -> date:
    return (first + timedelta(days=31)).replace(day=1)


def lay_out(first: date, square: Callable[[date], _Square], *, since: date) -> Month[_Square]:
    """It leads back as far as the day `since`, and on as far as today."""
    # Django numbers the weekdays from Sunday, and Python from Monday.
    calendar = Calendar(int(get_format("FIRST_DAY_OF_WEEK")) - 1)
    weeks, following = calendar.monthdatescalendar(first.year, first.month), month_after(first)
    return Month(
        first,
        weekdays=tuple(weeks[0]),
        weeks=[[square(day) if day.month == first.month else None for day in it] for it in weeks],
        previous=(first - timedelta(days=1)).replace(day=1) if first > since else None,
        next=following if following <= today() else None,
    )
