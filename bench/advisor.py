"""How often the advisor wins, whether its chances come true, and how long it thinks.

`python -m bench.advisor 200000` plays more deals. Training shuffles by itself, and sees no seed.
"""

import sys
import time
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from bench.harness import report
from game.engine import Move, Phase, Position, View
from game.engine.advisor import advise
from game.engine.players import Strength, at_random, centre_first, choose, play_out
from game.engine.solver import is_winnable

_DEALS = 20_000
#: The deals on which every chance is recorded, and the peers play too.
_SAMPLE = 20_000
_BUCKETS = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)


def _deals(numbers: range) -> Iterator[Position]:
    return (Position.deal(f"advisor-{number}") for number in numbers)


def _wins(player: Callable[[View], Move], start: Position) -> bool:
    return play_out(start, player).phase is Phase.WON


def _row(name: str, wins: int, deals: int) -> tuple[str, int, str]:
    share = wins / deals
    return name, deals, f"{share:.2%} ± {1.96 * (share * (1 - share) / deals) ** 0.5:.2%}"


class _Recorder:
    """Plays as the advisor does, and adds up by bucket what it said and what came of it."""

    def __init__(self) -> None:
        self.positions: Counter[int] = Counter()
        self.won: Counter[int] = Counter()
        self.said = [0.0] * (len(_BUCKETS) + 1)
        self.seconds = 0.0

    def wins(self, position: Position) -> bool:
        buckets = []
        while not position.is_over:
            start = time.thread_time()
            move, chance = advise(position.view)
            self.seconds += time.thread_time() - start
            buckets.append(bisect(_BUCKETS, chance))
            self.said[buckets[-1]] += chance
            position = position.play(move)
        self.positions.update(buckets)
        self.won.update(buckets if position.phase is Phase.WON else ())
        return position.phase is Phase.WON

    def report(self) -> None:
        rows = [
            (bucket, count, self.said[bucket] / count, self.won[bucket] / count)
            for bucket, count in sorted(self.positions.items())
        ]
        edges = (0, *_BUCKETS, 1)
        report.table(
            ["chance", "positions", "said", "won"],
            [
                (f"{edges[bucket]:.0%} to {edges[bucket + 1]:.0%}", n, f"{said:.1%}", f"{won:.1%}")
                for bucket, n, said, won in rows
            ],
        )
        worst = max(abs(said - won) for _, _, said, won in rows)
        report.target("largest error of a bucket, in points", 100 * worst, at_most=2)
        mean = 1e3 * self.seconds / self.positions.total()
        report.target("mean for one advice, CPU ms", mean, at_most=2)


def run(deals: int = _DEALS) -> None:
    sample, recorder = range(min(deals, _SAMPLE)), _Recorder()
    fair = list(filter(recorder.wins, _deals(sample)))
    recorder.report()

    # A deal that cannot be won is a loss for everyone, so it need not be played.
    winnable = list(filter(is_winnable, _deals(sample)))
    rows = [
        _row(name, sum(_wins(player, start) for start in winnable), len(sample))
        for name, player in (("random", at_random), ("centre first", centre_first))
    ]
    for strength in (Strength.CASUAL, Strength.STEADY):
        wins = sum(_wins(partial(choose, strength=strength), start) for start in fair)
        rows.append(_row(f"{strength.name.lower()}, on fair deals", wins, len(fair)))
    rest = filter(is_winnable, _deals(range(len(sample), deals)))
    wins = len(fair) + sum(
        _wins(partial(choose, strength=Strength.MASTER), start) for start in rest
    )
    report.table(
        ["player", "deals", "wins, with 95% interval"], [*rows, _row("advisor", wins, deals)]
    )
    report.target("the advisor's wins, %", 100 * wins / deals, at_least=7)


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
