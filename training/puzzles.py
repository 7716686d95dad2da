"""Mines the puzzles that ship in the package: `python -m training.puzzles`. Needs GCC or Clang.

A position from a simulated game is a candidate if the guide finds its best move, and would go
clearly wrong without one rule. It is kept if rollouts confirm that.
"""

import argparse
import hashlib
import math
import struct
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.engine import Position, View, guide, network, puzzles
from game.engine.advisor import chances, effect_of, outcomes
from game.engine.features import features
from game.engine.guide import Rule
from game.engine.layout import Layout
from game.engine.puzzles import Puzzle
from game.engine.solver import is_winnable
from training.__main__ import dump_of, run

SEED, GAMES = 1, 16_000
#: The best move must win more rollouts than each other, by so many standard errors.
CERTAINTY = 4
#: Any other move throws away at least this share of the chance.
_SHARE = 0.05


class _Plan(NamedTuple):
    puzzles: int
    #: Of a puzzle whose second best move throws away little.
    rating: int
    #: Rare rules may take more rollouts, and so have smaller margins.
    rollouts: int = 4000


_PLANS = {
    Rule.BORROW: _Plan(200, 1450, 12_000),
    Rule.CENTRE: _Plan(120, 850, 3000),
    Rule.ROOM: _Plan(150, 1050, 3000),
    Rule.LOCK: _Plan(100, 1600, 12_000),
    Rule.DUE: _Plan(200, 1300),
    Rule.MIX: _Plan(40, 1750, 25_000),
    Rule.STAY: _Plan(120, 950, 1500),
    Rule.OPEN: _Plan(200, 1250, 3000),
}


class _Candidate(NamedTuple):
    puzzle: Puzzle
    rollouts: int

    @property
    def rule(self) -> Rule:
        return Rule(str(self.puzzle.why["rule"]))


def _candidates(seed: int, games: int) -> Iterator[_Candidate]:
    """One to a game at most, and no two that are alike but for suits, ranks or mirroring."""
    found: Counter[Rule] = Counter()
    known = set()
    for number in range(games):
        views = _views(f"puzzles-{seed}-{number}")
        wanted = {rule for rule, plan in _PLANS.items() if found[rule] < plan.puzzles}
        if not wanted:
            return
        offers = filter(None, (_candidate(view, wanted) for view in views))
        for candidate in sorted(offers, key=lambda it: found[it.rule] / _PLANS[it.rule].puzzles):
            if (key := shape_of(candidate.puzzle.view)) not in known:
                known.add(key)
                found[candidate.rule] += 1
                yield candidate
                break


def shape_of(view: View) -> tuple[int, ...]:
    """The same for all symmetric boards."""
    return tuple(sorted(features(Layout.of(view))))


def _views(seed: str) -> Iterator[View]:
    """Early on, and in games that are soon lost, little is ever at stake."""
    position = Position.deal(seed)
    if not is_winnable(position):
        return
    while not position.is_over:
        if position.removed and len(position.legal_moves) > 1:
            yield position.view
        position = position.play(guide.choose(position.view))


def _candidate(view: View, wanted: set[Rule]) -> _Candidate | None:
    options = chances(view)
    best, *worse = sorted(set(options.values()), reverse=True)
    if not worse or worse[-1] > best * (1 - _SHARE) or options[guide.choose(view)] < best:
        return None
    for rule in sorted(wanted):
        # Either rule for clearing mostly makes up for the other.
        lacking = {Rule.STAY, Rule.OPEN} if rule is Rule.STAY else {rule}
        tempting = guide.choose(view, [other for other in Rule if other not in lacking])
        if options[tempting] == best:
            continue
        name = hashlib.sha256(repr(view).encode()).hexdigest()[:6]
        puzzle = Puzzle.of(name, view, tempting)
        top, second, *_ = *sorted(set(puzzle.chances.values()), reverse=True), math.nan
        share, plan = 1 - second / top, _PLANS[rule]
        if puzzle.why.get("rule") == rule and share >= _SHARE:
            # Enough for five or six standard errors, if the network is right.
            rollouts = max(1000, math.ceil(22 * top / (top - second) ** 2))
            if rollouts <= plan.rollouts:
                rating = int(round(plan.rating - 400 * share, -1))
                return _Candidate(replace(puzzle, rating=rating), rollouts)
    return None


def _rivals(puzzle: Puzzle) -> list[Layout]:
    """What the best move leads to, and then each kind of worse move that does not lose at once."""
    view, layout = puzzle.view, Layout.of(puzzle.view)
    moves = [puzzle.best[0], *(move for move in puzzle.chances if move not in puzzle.best)]
    effects = dict.fromkeys(effect_of(view, move) for move in moves)
    ends = [outcomes(layout, view.phase, effect) for effect in effects]
    return [max(each, key=lambda end: network.shipped().chances([end])) for each in ends if each]


def struct_of(layout: Layout) -> bytes:
    return bytes([*layout.stock, sum(layout.stock), *layout.free, *sum(layout.on, ())])


def _confirmed(weights: Path, candidates: list[_Candidate]) -> list[str]:
    questions = []
    for puzzle, rollouts in candidates:
        layouts = _rivals(puzzle)
        head = struct.pack("3i", int(puzzle.id, 16), rollouts, len(layouts))
        questions.append(head + b"".join(map(struct_of, layouts)))
    answers = run("rollouts.c", weights, feed=b"".join(questions)).splitlines()
    lines = []
    for (puzzle, rollouts), answer in zip(candidates, answers, strict=True):
        counts = list(map(int, answer.split()))
        wins, differing = counts[0::2], counts[3::2]
        margins = [
            (wins[0] - w) / math.sqrt(d or 1) for w, d in zip(wins[1:], differing, strict=True)
        ]
        if (margin := min(margins, default=0)) >= CERTAINTY:
            lines.append(
                puzzles.line_of(puzzle, rollouts=rollouts, wins=wins, margin=round(margin, 1))
            )
    return lines


def mine(seed: int, games: int) -> list[str]:
    candidates = list(_candidates(seed, games))
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        weights = Path(folder, "weights")
        with np.load(Path(network.__file__).with_name(network.WEIGHTS)) as arrays:
            weights.write_bytes(dump_of(dict(arrays)))
        parts = pool.map(partial(_confirmed, weights), [candidates[0::2], candidates[1::2]])
        lines = sorted(line for part in parts for line in part)
    print(f"Rollouts confirmed {len(lines)} of {len(candidates)}.")
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.puzzles", description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--out", type=Path, default=Path(puzzles.__file__).with_name(puzzles.FILE))
    options = parser.parse_args()
    options.out.write_text("".join(f"{line}\n" for line in mine(options.seed, options.games)))


if __name__ == "__main__":
    main()
