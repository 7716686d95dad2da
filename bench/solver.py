"""The solver's time for a position, and the share of deals that it wins."""

import time
from collections.abc import Iterator
from itertools import count, islice
from statistics import mean

from bench.harness import report
from game.engine import Position
from game.engine.players import at_random, centre_first
from game.engine.solver import is_winnable, solve

_POSITIONS = 10_000
_DEALS = 10_000


def _positions() -> Iterator[Position]:
    """Every position of games played centre first, and of others played at random."""
    for number in count():
        position = Position.deal(f"solver-{number}")
        while not position.is_over:
            yield position
            position = position.play((centre_first, at_random)[number % 2](position.view))


def run() -> None:
    times = []
    for position in islice(_positions(), _POSITIONS):
        start = time.thread_time()
        solve(position)
        times.append((time.thread_time() - start) * 1e3)
    share = mean(is_winnable(Position.deal(f"solver-{number}")) for number in range(_DEALS))
    error = 1.96 * (share * (1 - share) / _DEALS) ** 0.5
    print(f"\n- winnable, of {_DEALS:,} deals: {share:.2%} ± {error:.2%} (exactly: 51.38%)")
    report.target("mean for a position, CPU ms", mean(times), at_most=5)
    report.target(f"slowest of {_POSITIONS:,} positions, CPU ms", max(times), at_most=250)
