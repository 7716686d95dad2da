"""The reference games of `vectors.json`, and ways to make further ones."""

import json
import random
from itertools import accumulate
from pathlib import Path

from game.engine import Place, Position, Remove, Rules
from game.engine.advisor import advise
from game.engine.players import centre_first

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_text(encoding="utf-8"))

#: Each has a `seed` and its `steps`: a `type`, the `cells`, and the state `after`.
WON, NO_PLACE, NO_PAIRS = (
    next(game for game in VECTORS["games"] if game["about"] == about)
    for about in ("won", "lost: no_place", "lost: no_pairs")
)


def move_of(step):
    return Place(*step["cells"]) if step["type"] == "place" else Remove(tuple(step["cells"]))


def message_of(step, version):
    """A step or an engine move, as the socket and the API take it."""
    move = move_of(step) if isinstance(step, dict) else step
    if isinstance(move, Place):
        return {"type": "place", "cell": move.cell, "version": version}
    return {"type": "remove", "cells": list(move.cells), "version": version}


def timeless(state):
    """Without the running clock, which is read whenever a state is built."""
    return state | {"elapsed_ms": None}


def random_line(seed, luck=0):
    """`(before, move, after)` for random legal moves up to the end of a deal."""
    choose = random.Random(luck).choice
    position = Position.deal(seed)
    while not position.is_over:
        move = choose(position.legal_moves)
        before, position = position, position.play(move)
        yield before, move, position


def reference_line(game):
    """`(before, move, after)` for each step of a reference game."""
    position = Position.deal(game["seed"])
    for move in map(move_of, game["steps"]):
        before, position = position, position.play(move)
        yield before, move, position


def careless_loss(start):
    """Moves that lose: they fill the edge first, and remove only what must go."""
    position, line = start, []
    while not position.is_over:
        moves = [move for move in position.legal_moves if isinstance(move, Place)]
        edge_first = sorted(moves, key=lambda move: move.cell in (5, 6, 9, 10))
        line.append((edge_first or position.legal_moves)[0])
        position = position.play(line[-1])
    assert position.phase == "lost"
    return line


def line_with_lives(seed, left):
    """Moves that win a contest deal with so many lives left, or with None lose all and go out."""
    for luck in range(2000):
        dice = random.Random(luck)
        position, line, care = Position.deal(seed, Rules.LIVES), [], dice.random()
        while not position.is_over:
            # Careless until enough lives are lost, and then as the advisor plays.
            if position.lives == left:
                line.append(advise(position.view).move)
            elif dice.random() < care:
                line.append(centre_first(position.view))
            else:
                line.append(dice.choice(position.legal_moves))
            position = position.play(line[-1])
        if (position.lives if position.phase == "won" else None) == left:
            return line
    raise LookupError(f"No line on {seed} leaves {left} lives.")


def first_blocked(seed, line):
    """The index of the first move in `line` that costs a life."""
    positions = accumulate(line, Position.play, initial=Position.deal(seed, Rules.LIVES))
    return next(at for at, position in enumerate(positions) if position.view.is_blocked)
