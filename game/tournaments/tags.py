"""Template tags for times and standings. A club's league uses them too."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Any
from urllib.parse import quote

from django import template
from django.template.defaultfilters import date as format_date
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _, ngettext

from game.models.games import TOP_SCORE
from game.play.rows import GameRow
from game.tournaments.schemas import PointsRow

register = template.Library()

_MEDALS = 3


@register.filter(expects_localtime=True)
def moment(at: datetime) -> str:
    """A date and time, which `local-time.js` rewrites for the visitor's time zone."""
    text = f"{format_date(at, 'DATETIME_FORMAT')} {at.tzname()}"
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
    playing: Sequence[GameRow] = (),
    others: Sequence[str] = (),
) -> dict[str, Any]:
    """Scores on the first `open_deals` link to games under `path`.

    Only a league has `days`, games that its members are `playing`, and `others` without a score.
    """
    games = {game.player: game for game in playing if game.player}
    fields = dict(standings)
    rows, me = fields["rows"], fields["me"]
    shown = rows if me is None or me in rows else [*rows, me]
    numbered = range(1, len(shown[0].scores) + 1) if shown else ()
    names = [format_date(day, "D") for day in days]
    names = names or [_("Deal %(number)s") % {"number": number} for number in numbered]
    heads = [format_html("<small>{}</small>", name) for name in names]
    left = {lives for row in shown for lives in row.lives}
    hearts = {lives: render_to_string("shared/lives.html", {"lives": lives}) for lives in left}
    return {
        "lines": [
            (
                row,
                row == me,
                _gets_medal(row),
                ngettext("point", "points", row.points),
                _deal_cells(row, heads, hearts, path, open_deals),
                games.get(row.player or ""),
            )
            for row in shown
        ],
        "nameless": _("Former member") if days else _("Former entrant"),
        "others": [(name, games.get(name)) for name in others],
        "more": fields["more"],
        "page": context["page"],
        "request": context["request"],
    }


def _gets_medal(row: PointsRow) -> bool:
    """It takes a score, and with lives a deal that was won."""
    results = zip(row.scores, row.lives, strict=True)
    return row.rank <= _MEDALS and any(
        score and (lives is None or score == TOP_SCORE) for score, lives in results
    )


def _deal_cells(
    row: PointsRow,
    heads: Sequence[str],
    hearts: Mapping[int | None, str],
    path: str,
    open_deals: int,
) -> str:
    """Built without a template, for speed: a page has up to a thousand cells."""
    cells, player = [], quote(row.player or "")
    for at, (score, points) in enumerate(zip(row.scores, row.deal_points, strict=True)):
        if score is None:
            continue
        text = f"{heads[at]} <b>+{points}</b> <small>{score}/52</small>{hearts[row.lives[at]]}"
        link = f'<a href="{path}{at + 1}/{player}/">{text}</a>'
        cells.append(link if player and at < open_deals else f"<span>{text}</span>")
    return mark_safe(" ".join(cells))
