"""Turns, in which many boards play one deal in step.

A turn is one card, with any number card that it pushes out, or one whole clearing. The ranks on a
board never depend on the moves, so all who are still playing a deal have the same turns.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from game.engine.advisor import Advice, best_of, chances
from game.engine.moves import Move
from game.engine.rules import Phase, Position, View

#: A move that keeps less than this share of the best one's chance is a slip.
_SLIP = 0.9


def ends_turn(before: Position, after: Position) -> bool:
    def place(position: Position) -> tuple[int, bool]:
        return len(position.stock), position.phase is Phase.CLEARING

    return after.is_over or place(before) != place(after)


class Decision(NamedTuple):
    turn: int
    view: View
    played: Advice
    best: Advice

    @property
    def cost(self) -> float:
        return self.best.chance - self.played.chance

    @property
    def is_slip(self) -> bool:
        return self.played.chance < _SLIP * self.best.chance


def decisions(start: Position, line: Sequence[Move], skipped: Collection[int]) -> list[Decision]:
    """The costliest move of each turn, except in the `skipped` turns. Turns count from 1."""
    costliest: dict[int, Decision] = {}
    for turn, view, move in _by_turn(start, line):
        if turn not in skipped:
            options = chances(view)
            made = Decision(turn, view, Advice(move, options[move]), best_of(options))
            costliest[turn] = max(costliest.get(turn, made), made, key=lambda it: it.cost)
    return list(costliest.values())


def deciding_turn(made: Iterable[Decision]) -> list[Decision]:
    """The decisions of the turn whose slips cost most, the worst first. Empty without a slip."""
    turns = defaultdict(list)
    for decision in made:
        turns[decision.turn].append(decision)
    worst = max(
        turns.values(), key=lambda all_: sum(it.cost for it in all_ if it.is_slip), default=[]
    )
    if not any(decision.is_slip for decision in worst):
        return []
    return sorted(worst, key=lambda it: (it.is_slip, it.cost), reverse=True)


def _by_turn(position: Position, line: Sequence[Move]) -> Iterator[tuple[int, View, Move]]:
    turn = 1
    for move in line:
        yield turn, position.view, move
        before, position = position, position.play(move)
        turn += ends_turn(before, position)
