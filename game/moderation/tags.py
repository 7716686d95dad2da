"""The figures on the admin's first page."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django import template
from django.conf import settings
from django.db.models import Count, QuerySet
from django.db.models.functions import TruncDate

from game.core.days import end_of, today
from game.models import ErrorCount, Game, Player, Report, Text

register = template.Library()
_DAYS = 14


@register.simple_tag
def open_reports() -> int:
    return Report.objects.filter(handled=False).count()


@register.simple_tag
def standing_notices() -> list[Text]:
    return list(Text.objects.filter(kind=Text.Kind.NOTICE))


@register.simple_tag
def is_private() -> bool:
    return bool(settings.KINGSITE_PRIVATE)


class DayFigures(NamedTuple):
    day: date
    new_accounts: int
    players: int
    games: int
    errors: int


@register.simple_tag
def by_day() -> list[DayFigures]:
    """Today first. A game counts on the day of its last action. The advisor's do not count."""
    days = [today() - timedelta(days=back) for back in range(_DAYS)]
    since = end_of(days[-1] - timedelta(days=1))

    def count(rows: QuerySet[Any], at: str, what: Count) -> dict[date, int]:
        recent = rows.filter(**{f"{at}__gte": since}).annotate(day=TruncDate(at))
        return dict(recent.values_list("day").annotate(what).order_by())

    games = Game.objects.exclude(bot=True, player=None)
    columns = [
        count(Player.objects.all(), "date_joined", Count("pk")),
        count(games, "moved_at", Count("player", distinct=True)),
        count(games, "moved_at", Count("pk")),
        dict(ErrorCount.objects.filter(day__in=days).values_list("day", "count")),
    ]
    return [DayFigures(day, *(column.get(day, 0) for column in columns)) for day in days]
