"""How often a beginner wins relaxed deals, what one costs to find, and whether they feel alike."""

import random
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from statistics import fmean, stdev
from typing import Any

from bench.harness import report
from game.engine import Position, Rules
from game.engine.cards import is_face
from game.engine.players import beginner, is_gentle, wins
from tests.support.node import map_in_node

_DEALS, _TRIES = 300, 10
_TARGETS = {Rules.EASY: 75, Rules.CLASSIC: 25, Rules.LIVES: 75}
_FIND_SEED = """
import { findSeed } from "./offline/beginner.js";

function run(rules) {
  const began = performance.now();
  return [findSeed(rules), (performance.now() - began) / 1000];
}
"""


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


def _row(name: str, found: list[tuple[Position, float]]) -> list[Any]:
    starts, seconds = zip(*found, strict=True)
    return [name, *_figures(list(starts)), fmean(seconds) * 1e3, max(seconds) * 1e3]


def run() -> None:
    for rules, target in _TARGETS.items():
        with ProcessPoolExecutor() as pool:
            by_server = list(pool.map(_found, [rules] * _DEALS, range(_DEALS)))
        seeds = map_in_node(_FIND_SEED, [rules] * _DEALS)
        by_browser = [(Position.deal(seed, rules), seconds) for seed, seconds in seeds]
        shuffled = [(Position.deal(f"any-{number}", rules), 0.0) for number in range(_DEALS)]
        rows = [_row("the server's", by_server), _row("the browser's", by_browser)]
        report.table(
            [
                f"{_DEALS} deals, {rules}",
                "wins, %",
                "±",
                "face cards in the first 16",
                "spread",
                "different first four ranks",
                "ms to find one",
                "at worst",
            ],
            [*rows, _row("shuffled", shuffled)],
        )
        for name, won, *_ in rows:
            report.target(f"a beginner's wins of {name} {rules} deals, %", won, at_least=target)
