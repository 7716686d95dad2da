"""Times and standings on pages. A club's league shows its standings in the same way."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any
from urllib.parse import quote

from django import template
from django.template.defaultfilters import date as written
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _, ngettext

from game.tournaments.schemas import PointsRow

register = template.Library()

_MEDALS = 3


@register.filter(expects_localtime=True)
def moment(at: datetime) -> str:
    """`local-time.js` rewrites it for the reader's time zone."""
    text = f"{written(at, 'DATETIME_FORMAT')} {at.tzname()}"
    return format_html('<local-time data-at="{}">{}</local-time>', at.isoformat(), text)


@register.filter
def ms_until(at: datetime) -> int:
    return max(0, (at - timezone.now()) // timedelta(milliseconds=1))


@register.inclusion_tag("tournaments/standings.html", takes_context=True)
def standings_of(
    context: template.Context,
    standings: Any,
    *,
    days: Sequence[date] = (),
    path: str = "",
    open_deals: int = 0,
    is_over: bool = False,
) -> dict[str, Any]:
    """A league has `days`. Scores on a tournament's first `open_deals` lead on from its `path`."""
    fields = dict(standings)
    rows, me = fields["rows"], fields["me"]
    shown = rows if me is None or me in rows else [*rows, me]
    numbered = range(1, len(shown[0].scores) + 1) if shown else ()
    names = [written(day, "D") for day in days] or [
        _("Deal %(number)s") % {"number": n} for n in numbered
    ]
    heads = [format_html("<small>{}</small>", name) for name in names]
    return {
        "lines": [
            (
                row,
                row == me,
                row.rank <= _MEDALS and any(row.scores),
                ngettext("point", "points", row.points),
                _deals(row, heads, path, open_deals),
            )
            for row in shown
        ],
        "nameless": _("Former member") if days else _("Former entrant"),
        "compares": open_deals > 0,
        "is_over": is_over,
        "more": fields["more"],
        "page": context["page"],
        "request": context["request"],
    }


def _deals(row: PointsRow, heads: Sequence[str], path: str, open_deals: int) -> str:
    """Without a template, as a page has up to a thousand."""
    cells, player = [], quote(row.player or "")
    for at, (score, points) in enumerate(zip(row.scores, row.deal_points, strict=True)):
        if score is None:
            continue
        text = f"{heads[at]} <b>+{points}</b> <small>{score}/52</small>"
        link = (
            f'<a href="{path}{at + 1}/{player}/">{text}</a>' if player and at < open_deals else None
        )
        cells.append(link or f"<span>{text}</span>")
    return mark_safe(" ".join(cells))
