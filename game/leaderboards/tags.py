"""Template filters for lists of results, and for skill."""

from typing import Protocol

from django import template

from game.engine import ranking
from game.leaderboards.tiers import TIERS, Tier, tier_of

register = template.Library()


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
