"""A game in which much happens, and ways to tell any game's story."""

import random
from functools import cache

from game.engine import Position, Rules
from game.engine.commentary import Turns, comment
from game.engine.players import beginner

#: A beginner wins it, with a mistake on move 44, a danger on move 48, and a last cell on move 53.
EVENTFUL = "s66"


@cache
def played(seed, rules=Rules.CLASSIC, player=beginner):
    """The moves, and the position at each version."""
    choose, moves, positions = player(random.Random(seed)), [], [Position.deal(seed, rules)]
    while not positions[-1].is_over:
        moves.append(choose(positions[-1].view))
        positions.append(positions[-1].play(moves[-1]))
    return moves, positions


def told(positions):
    """`(version, turn, remark)` for each remark."""
    turns = Turns()
    for version, position in enumerate(positions):
        if turn := turns.follow(position.view, hinted=False):
            yield from ((version, turn, remark) for remark in comment(turn))
