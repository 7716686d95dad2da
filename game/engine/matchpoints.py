"""Matchpoints, as in duplicate bridge: all play the same deals, and are compared deal by deal."""

from collections.abc import Mapping


def matchpoints(counts: Mapping[int | None, int]) -> dict[int | None, int]:
    """What each score is worth on a deal, from how many made it. None is for not having played.

    It gets 2 for every other entrant below it, and 1 for each who is level.

    >>> matchpoints({52: 1, 30: 2, None: 1})
    {None: 0, 30: 3, 52: 6}
    """
    worth: dict[int | None, int] = {None: 0}
    below = counts.get(None, 0)
    for score in sorted(score for score in counts if score is not None):
        worth[score] = 2 * below + counts[score] - 1
        below += counts[score]
    return worth
