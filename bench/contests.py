"""Whether skill decides contests, whether their deals feel alike, and what their choice gives away.

It takes about four minutes of two cores.
"""

import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import accumulate, count, pairwise, product
from statistics import fmean, stdev
from typing import NamedTuple

from bench.harness import report
from game.advisor.jobs import line_of
from game.engine import Phase, Position, Rules, deal
from game.engine.cards import DECK, is_face
from game.engine.players import (
    Strength,
    beginner,
    choose,
    is_contest_deal,
    is_fair,
    play_out,
    sound,
)

_DEALS, _TRIES = 400, 10
_HALF_WAY = len(DECK) // 2


class Played(NamedTuple):
    seed: str
    #: The CPU time that finding it took.
    seconds: float
    sound: list[Position]
    beginner: list[Position]


def _play(suits: Callable[[str], bool], rules: Rules, number: int) -> Played:
    began = time.process_time()
    seed = next(filter(suits, (f"contests-{number}-{n}" for n in count())))
    seconds = time.process_time() - began
    start, dice = Position.deal(seed, rules), random.Random(f"not the dice that chose {seed}")
    ends = ([play_out(start, player(dice)) for _ in range(_TRIES)] for player in (sound, beginner))
    return Played(seed, seconds, *ends)


def _merit(end: Position) -> tuple[int, int]:
    return end.score, end.lives or 0


def _is_flawless(end: Position) -> bool:
    return end.phase is Phase.WON and end.lives in (None, 3)


def _shares(played: Played) -> list[float]:
    pairs = product(played.sound, played.beginner)
    return [
        fmean(map(_is_flawless, played.sound)),
        fmean(_merit(ours) < _merit(theirs) for ours, theirs in pairs),
        fmean(end.turned <= _HALF_WAY for end in played.beginner),
    ]


def _percentages(deals: Sequence[Played]) -> list[tuple[float, float]]:
    """Each of `_shares`, with half its 95% interval over the deals."""
    columns = zip(*map(_shares, deals), strict=True)
    return [(100 * fmean(it), 196 * stdev(it) / len(it) ** 0.5) for it in columns]


def _endings(ends: Sequence[Position]) -> list[float]:
    found = Counter(end.lives if end.phase is Phase.WON else None for end in ends)
    return [100 * found[lives] / len(ends) for lives in (3, 2, 1, 0, None)]


def _variety(seeds: Sequence[str]) -> list[object]:
    decks = [deal(seed) for seed in seeds]
    faces = [sum(map(is_face, deck[:16])) for deck in decks]
    places = list(zip(*decks, strict=True))
    ranks = [Counter(card[0] for card in place).most_common(1)[0][1] for place in places]
    cards = [Counter(place).most_common(1)[0][1] for place in places]
    patterns = {tuple(map(is_face, deck)) for deck in decks}
    return [
        f"{fmean(faces):.1f} ± {stdev(faces):.1f}",
        len(patterns),
        len({tuple(card[0] for card in deck[:4]) for deck in decks}),
        100 * max(ranks) / len(decks),
        100 * max(cards) / len(decks),
        100 * fmean(is_face(deck[-1]) for deck in decks),
    ]


def _clearings(seed: str) -> int:
    """It is the same for every way to win."""
    line = accumulate(line_of(seed, Strength.MASTER), Position.play, initial=Position.deal(seed))
    phases = pairwise(position.phase for position in line)
    return sum(pair == (Phase.PLACING, Phase.CLEARING) for pair in phases)


def run() -> None:
    with ProcessPoolExecutor() as pool:
        fair = list(pool.map(partial(_play, is_fair, Rules.CLASSIC), range(_DEALS)))
        chosen = list(pool.map(partial(_play, is_contest_deal, Rules.LIVES), range(_DEALS)))
    sets = {"fair deals": fair, "contest deals": chosen}
    report.table(
        [
            f"{_DEALS} deals, each played {_TRIES} times by each player",
            "a sound player is flawless, %",
            "finishes behind a beginner, %",
            "a beginner is out by the 26th card, %",
            "ms to find one",
        ],
        [
            [
                f"{name}, {deals[0].sound[0].rules}",
                *(f"{mean:.1f} ± {noise:.1f}" for mean, noise in _percentages(deals)),
                1e3 * fmean(played.seconds for played in deals),
            ]
            for name, deals in sets.items()
        ],
    )
    flawless, behind, out = (mean for mean, _ in _percentages(chosen))
    report.target("a sound player is flawless, %", flawless, at_least=88)
    report.target("a sound player finishes behind a beginner, %", behind, at_most=6)
    report.target("a beginner is out by the 26th card, %", out, at_most=1)

    starts = [Position.deal(played.seed, Rules.LIVES) for played in chosen]
    ends = {
        "a beginner": [end for played in chosen for end in played.beginner],
        "a sound player": [end for played in chosen for end in played.sound],
        **{
            f"the advisor, {it.name.lower()}": [
                play_out(start, partial(choose, strength=it)) for start in starts
            ]
            for it in Strength
        },
    }
    report.table(
        ["on contest deals, %", "flawless", "one life lost", "two", "three", "out"],
        [[name, *_endings(found)] for name, found in ends.items()],
    )

    seeds = {name: [played.seed for played in deals] for name, deals in sets.items()}
    shuffles = [f"any-{number}" for number in range(_DEALS)]
    report.table(
        [
            "",
            "face cards in the first 16",
            "different places of the face cards",
            "different first four ranks",
            "commonest rank at any place, %",
            "commonest card at any place, %",
            "the last card is a face card, %",
        ],
        [[name, *_variety(found)] for name, found in ({"shuffles": shuffles} | seeds).items()],
    )
    for name, found in seeds.items():
        print(f"- {name} by their clearings: {sorted(Counter(map(_clearings, found)).items())}")
