"""How often a beginner wins relaxed deals, what one costs to find, and whether they feel alike."""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from statistics import fmean, stdev

from bench.harness import report
from game.engine import Position, Rules
from game.engine.cards import is_face
from game.engine.players import beginner, is_gentle, wins

_DEALS, _TRIES = 300, 10
_TARGETS = {Rules.EASY: 75, Rules.CLASSIC: 25, Rules.LIVES: 75}


def _found(rules: Rules, number: int) -> tuple[Position, float]:
    """A deal, and the seconds of CPU time that finding it took."""
    began, seeds = time.process_time(), (f"gentle-{number}-{n}" for n in count())
    seed = next(seed for seed in seeds if is_gentle(seed, rules))
    return Position.deal(seed, rules), time.process_time() - began


def _figures(starts: list[Position]) -> list[float]:
    dice = random.Random("not those that chose the deals")
    shares = [100 * fmean(wins(start, beginner(dice)) for _ in range(_TRIES)) for start in starts]
    faces = [sum(map(is_face, start.stock[:16])) for start in starts]
    openings = {tuple(card[0] for card in start.stock[:4]) for start in starts}
    noise = 1.96 * stdev(shares) / len(shares) ** 0.5
    return [fmean(shares), noise, fmean(faces), stdev(faces), len(openings)]


def run() -> None:
    for rules, target in _TARGETS.items():
        with ProcessPoolExecutor() as pool:
            starts, seconds = zip(*pool.map(_found, [rules] * _DEALS, range(_DEALS)), strict=True)
        shuffled = [Position.deal(f"any-{number}", rules) for number in range(_DEALS)]
        chosen = _figures(list(starts))
        report.table(
            [
                f"{_DEALS} deals, {rules}",
                "wins, %",
                "±",
                "face cards in the first 16",
                "spread",
                "different first four ranks",
                "ms to find one",
            ],
            [["relaxed", *chosen, fmean(seconds) * 1e3], ["shuffled", *_figures(shuffled), 0]],
        )
        report.target(f"a beginner's wins under the {rules} rules, %", chosen[0], at_least=target)
