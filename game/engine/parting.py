"""Where two games on one deal went different ways."""

from collections.abc import Sequence

from game.engine.layout import Layout
from game.engine.rules import Phase, Position


def parting(one: Sequence[Position], other: Sequence[Position]) -> int | None:
    """The number of the first move that made a difference, given each game's positions from 0.

    Another cell in the same zone makes none, and nor does clearing in another order.
    """
    since = None
    for number, (ours, theirs) in enumerate(zip(one, other, strict=False)):
        if Layout.of(ours.view) == Layout.of(theirs.view):
            since = None
            continue
        since = since or number
        if Phase.CLEARING not in (ours.phase, theirs.phase):
            break
    return since or (None if len(one) == len(other) else min(len(one), len(other)))
