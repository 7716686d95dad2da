"""A daily result as text to share."""

from urllib.parse import urljoin

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _, ngettext

from game.daily.schemas import Day
from game.models.games import TOP_SCORE
from game.web.figures import clock

_POINTS_PER_SQUARE = 4


def daily_result_text(request: HttpRequest, day: Day) -> str | None:
    """It reveals no more than the day's leaderboard: no cards, and not why the game was lost."""
    if day.result is None:
        return None
    score, full = day.result.score, day.result.score // _POINTS_PER_SQUARE
    figures = {"score": score, "time": clock(day.result.time_ms)}
    lines = [
        _("%(site)s daily deal, %(day)s")
        % {"site": settings.KINGSITE_NAME, "day": date_format(day.day, "DATE_FORMAT")},
        "🟩" * full + "⬜" * (TOP_SCORE // _POINTS_PER_SQUARE - full),
        ("👑 " if score == TOP_SCORE else "") + _("%(score)s of 52 in %(time)s") % figures,
    ]
    if day.streak > 1 and day.ends_in_ms:
        streak = ngettext("%(count)s day in a row", "%(count)s days in a row", day.streak)
        lines.append("🔥 " + streak % {"count": day.streak})
    page = urljoin(settings.KINGSITE_URL or request.build_absolute_uri(), reverse("daily"))
    return "\n".join([*lines, page if day.ends_in_ms else f"{page}?day={day.day}"])
