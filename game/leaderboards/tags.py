"""Template filters for lists of results."""

from typing import Protocol

from django import template

from game.engine import ranking

register = template.Library()


class _Result(Protocol):
    score: int
    lives: int | None


@register.filter
def time_counts(result: _Result) -> bool:
    """False for a game with lives that was not won. Such a result gets no medal either."""
    return ranking.time_counts(result.score, result.lives)
