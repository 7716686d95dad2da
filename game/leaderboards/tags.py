"""Template filters for lists of results, and for skill."""

from functools import lru_cache
from typing import Any, Protocol

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from game.core.schemas import Schema
from game.engine import ranking
from game.leaderboards.tiers import TIERS, Tier, tier_of

register = template.Library()

#: All that a row's template sees of its page.
_ROW_OPTIONS = ("by", "has_lives", "locked", "seed")


class _Result(Protocol):
    score: int
    lives: int | None


@register.filter
def time_counts(result: _Result) -> bool:
    """False for a game with lives that was not won. Such a result gets no medal either."""
    return ranking.time_counts(result.score, result.lives)


@register.filter
def tier(skill: float) -> Tier:
    return tier_of(skill)


@register.simple_tag
def all_tiers() -> tuple[Tier, ...]:
    return TIERS


@register.simple_tag(takes_context=True)
def leaderboard_rows(context: template.Context, leaderboard: Any, line: str) -> str:
    """The table's body, by the template `line`. The viewer's row follows if it is missing."""
    details = "1" if context["request"].GET.get("details") == "1" else ""
    options = (("details", details), *((name, context.get(name)) for name in _ROW_OPTIONS))
    me, language = leaderboard.me, get_language()
    rows = [_row(line, row, row == me, options, language) for row in leaderboard.rows]
    html = f"<tbody>{''.join(rows)}</tbody>"
    if me and me not in leaderboard.rows:
        html += f"<tfoot>{_row(line, me, True, options, language)}</tfoot>"
    return mark_safe(html)


@lru_cache(maxsize=2048)
def _row(
    line: str, row: Schema, own: bool, options: tuple[tuple[str, object], ...], _language: str
) -> str:
    """It sees nothing but its arguments, so what is kept is never stale."""
    return render_to_string(line, {"row": row, "own": own, **dict(options)})
