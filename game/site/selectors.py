"""The host's texts, who may sign up, and the admin's figures."""

from datetime import date, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Case, Count, F, QuerySet, TextField, Value, When
from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.translation import get_language

from game.daily.selectors import end_of, today
from game.models import Club, ErrorCount, Game, Invitation, Player, Text
from game.models.ids import is_id

_DAYS = 14
#: Every page needs the short ones, and of the others only that they exist.
_SHORT = Text.objects.annotate(
    short=Case(
        When(kind__in=Text.LEGAL, then=Value("")), default=F("body"), output_field=TextField()
    )
).values_list("kind", "language", "short")


class Written(NamedTuple):
    language: str
    body: str


class DayFigures(NamedTuple):
    day: date
    new_accounts: int
    players: int
    games: int
    errors: int


def texts(*, whole: str | None = None) -> dict[str, Written]:
    """By kind: in the reader's language, or else in another. A legal one has a body if `whole`."""
    rows = (
        Text.objects.filter(kind=whole).values_list("kind", "language", "body")
        if whole
        else _SHORT.all()
    )
    reader = get_language()
    best_last = sorted(rows, key=lambda row: (row[1] == reader, row[1] == settings.LANGUAGE_CODE))
    return {kind: Written(language, body) for kind, language, body in best_last}


def is_admins_invitation(code: str) -> bool:
    valid = Invitation.objects.filter(expires_at__gt=timezone.now())
    return is_id(code) and valid.filter(pk=code).exists()


def lets_sign_up(code: str) -> bool:
    """Whether it is an admin's invitation, or that of a club which may bring newcomers in."""
    return is_admins_invitation(code) or (
        is_id(code) and any(club.admits_newcomers for club in Club.objects.filter(invite=code))
    )


def by_day() -> list[DayFigures]:
    """Today first. A game counts on the day of its last action."""
    days = [today() - timedelta(days=back) for back in range(_DAYS)]
    since = end_of(days[-1] - timedelta(days=1))

    def count(rows: QuerySet[Any], at: str, what: Count) -> dict[date, int]:
        recent = rows.filter(**{f"{at}__gte": since}).annotate(day=TruncDate(at))
        return dict(recent.values_list("day").annotate(what).order_by())

    columns = [
        count(Player.objects.all(), "date_joined", Count("pk")),
        count(Game.objects.all(), "moved_at", Count("player", distinct=True)),
        count(Game.objects.all(), "moved_at", Count("pk")),
        dict(ErrorCount.objects.filter(day__in=days).values_list("day", "count")),
    ]
    return [DayFigures(day, *(column.get(day, 0) for column in columns)) for day in days]
