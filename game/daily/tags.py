"""Template tags for a day's results."""

from typing import Any, NamedTuple

from django import template

from game.daily.endings import Ending
from game.daily.schemas import Day, Distribution
from game.daily.sharing import daily_result_text

register = template.Library()


class Bar(NamedTuple):
    ending: Ending
    players: int
    #: In percent of the longest bar, and at least 1 unless the group is empty.
    length: int
    is_own: bool


@register.inclusion_tag("daily/distribution.html")
def distribution_chart(distribution: Distribution, seed: str | None) -> dict[str, Any]:
    """Until the day's `seed` is shown, more results can come."""
    me, others = distribution.me, distribution.players - 1
    most = max(1, *(group.players for group in distribution.groups))
    bars = [
        Bar(
            it.ending, it.players, -(-100 * it.players // most), bool(me and me.ending is it.ending)
        )
        for it in distribution.groups
        if it.players or it.ending is not Ending.STOPPED
    ]
    # Rounded down, so that only someone who is ahead of everyone reads 100%.
    ahead = 100 * me.ahead_of // others / 100 if me and others else 0
    return {
        "bars": bars,
        "players": distribution.players,
        "me": me,
        "ahead": ahead,
        "is_open": not seed,
    }


@register.simple_tag(takes_context=True)
def text_to_share(context: template.Context, day: Day) -> str:
    return daily_result_text(context["request"], day) or ""
