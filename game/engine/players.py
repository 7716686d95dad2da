"""Ways to play without seeing the stock, from careless to the advisor's best."""

import random
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum
from typing import TypeAlias

from game.engine.advisor import advise, chances
from game.engine.cards import CENTRE, MARKS
from game.engine.moves import Move, Remove
from game.engine.rules import Phase, Position, Rules, View
from game.engine.solver import is_winnable

Player: TypeAlias = Callable[[View], Move]


class Strength(IntEnum):
    #: Centre first.
    CASUAL = 1
    #: The advisor, but centre first in a quarter of its moves.
    STEADY = 2
    #: The advisor, which wins every fair deal.
    MASTER = 3


def choose(view: View, strength: Strength) -> Move:
    """The move of a player of this strength: always the same one, for a game that is not over."""
    if strength == Strength.CASUAL or (strength == Strength.STEADY and _dice(view).random() < 0.25):
        return centre_first(view)
    return advise(view).move


def _dice(view: View) -> random.Random:
    return random.Random(f"{view.board}{view.card}{view.removed}")


def at_random(view: View) -> Move:
    return _dice(view).choice(view.legal_moves)


def centre_first(view: View) -> Move:
    """Removes if it can, the centre last. Fills the centre, then the zone with most free cells."""
    moves = view.legal_moves
    if removals := [move for move in moves if isinstance(move, Remove)]:
        return min(removals, key=lambda move: [MARKS[c] for c in move.cells].count(CENTRE))
    free = [mark for mark, card in zip(MARKS, view.board, strict=True) if card is None]

    def appeal(move: Move) -> tuple[bool, int]:
        mark = MARKS[move.cells[0]]
        return mark == CENTRE, free.count(mark)

    return max(moves, key=appeal)


def play_out(position: Position, player: Player) -> Position:
    while not position.is_over:
        position = position.play(player(position.view))
    return position


def is_fair(seed: str) -> bool:
    return advisor_wins(Position.deal(seed))


def advisor_wins(start: Position) -> bool:
    """Without seeing the stock, and without a life."""
    classic = replace(start, lives=None)
    return is_winnable(classic) and wins(classic, lambda view: advise(view).move)


def beginner(dice: random.Random) -> Player:
    """Centre first, but a tenth of the moves at random."""
    return lambda view: dice.choice(view.legal_moves) if dice.random() < 0.1 else centre_first(view)


def sound_moves(options: dict[Move, float]) -> list[Move]:
    """Those that keep 97% of the best one's chance."""
    least = 0.97 * max(options.values())
    return [move for move, chance in options.items() if chance >= least]


def sound(dice: random.Random) -> Player:
    return lambda view: dice.choice(sound_moves(chances(view)))


def wins(start: Position, player: Player, *, times: int = 1) -> bool:
    return all(play_out(start, player).phase is Phase.WON for _ in range(times))


def is_gentle(seed: str, rules: Rules) -> bool:
    """Whether a beginner wins this deal twice running."""
    return wins(Position.deal(seed, rules), beginner(random.Random(seed)), times=2)


def is_contest_deal(seed: str) -> bool:
    """Whether it is fair, and a sound player wins it six times running without needing a life."""
    return is_fair(seed) and wins(Position.deal(seed), sound(random.Random(seed)), times=6)
