"""Whether cheating raises the skill figure, and how many games it takes to rank two players.

Each simulated player plays every deal once. A cheat plays the same game, but quits by some rule.
"""

import random
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count, islice
from math import hypot
from statistics import fmean, stdev
from typing import NamedTuple

from bench.harness import report
from game.engine import Move, Position, View, guide, skill
from game.engine.advisor import advise
from game.engine.analysis import TOO_SMALL, Judged, Step, judge, stakes
from game.engine.players import at_random, centre_first, is_fair
from game.engine.skill import Findings

_DEALS, _FAIR_DEALS, _TRIALS = 1500, 750, 2000
_CHARGES = (0, 0.02, 0.05, 0.08, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4)


def _best(view: View) -> Move:
    return advise(view).move


class _Player(NamedTuple):
    usually: Callable[[View], Move]
    #: How they move when they are unsure, and how often that is.
    unsure: Callable[[View], Move]
    share: float


_PLAYERS = {
    "advisor": _Player(_best, _best, 0),
    "a quarter centre-first": _Player(_best, centre_first, 0.25),
    "half centre-first": _Player(_best, centre_first, 0.5),
    "the guide": _Player(guide.choose, guide.choose, 0),
    "centre-first": _Player(centre_first, centre_first, 0),
    "a tenth random": _Player(centre_first, at_random, 0.1),
}
_PAIRS = [
    ("advisor", "centre-first"),
    ("a quarter centre-first", "centre-first"),
    ("a quarter centre-first", "half centre-first"),
    ("centre-first", "a tenth random"),
]


class _Turn(NamedTuple):
    move: Judged
    is_unsure: bool

    @property
    def stake(self) -> float:
        return stakes([self.move])[0]


#: Each cheat decides whether to quit before the last of these moves, without knowing its outcome.
_CHEATS: dict[str, Callable[[Sequence[_Turn]], bool]] = {
    "quits after a bad start": lambda t: len(t) > 12 and t[-1].move.before < 0.05,
    "quits after a mistake": lambda t: len(t) > 1 and t[-2].move.grade is not None,
    "quits after a good start": lambda t: len(t) == 13 and not any(it.move.grade for it in t[:-1]),
    "quits at the first clearing": lambda t: len(t) == 17,
    "takes a hint when unsure": lambda t: t[-1].is_unsure and t[-1].stake > 0.05,
    "likewise, if much is at stake": lambda t: t[-1].is_unsure and t[-1].stake > 0.3,
    "likewise, if most is at stake": lambda t: t[-1].is_unsure and t[-1].stake > 0.6,
    "abandons games at random": lambda t: (
        len(t) > 1 and random.Random(t[-1].move.before).random() < 0.02
    ),
}


def _games(name: str, seed: str) -> dict[str, Findings]:
    """The honest game under "", and each cheat's."""
    player, dice = _PLAYERS[name], random.Random(name + seed)
    positions, steps, unsure = [Position.deal(seed)], [], []
    while not (position := positions[-1]).is_over:
        unsure.append(dice.random() < player.share)
        move = (player.unsure if unsure[-1] else player.usually)(position.view)
        positions.append(position.play(move))
        steps.append(Step(move, positions[-1]))
    moves = judge(positions, steps)
    games = {"": (honest := skill.review(positions[0], steps))}
    turns = list(map(_Turn, moves, unsure))
    for cheat, stops in _CHEATS.items():
        made = next((n for n in range(len(turns)) if stops(turns[: n + 1])), None)
        games[cheat] = honest
        if made is not None:
            at_stake, thrown = stakes(moves[:made])
            stopped = moves[made].before >= TOO_SMALL
            games[cheat] = replace(honest, at_stake=at_stake, thrown=thrown, stopped=stopped)
    return games


def _skills(games: list[Findings], charge: float = skill.STOPPING) -> list[float]:
    """The skill figure of each run of 50 games."""
    starts = range(0, len(games), skill.GAMES)
    return [skill.skill(games[start:], stopping=charge) for start in starts]


def _gain(cheat: list[float], honest: list[float]) -> tuple[float, float]:
    """The mean, and half its 95% interval."""
    if len(cheat) != len(honest):  # It has played other deals.
        error = hypot(*(stdev(each) / len(each) ** 0.5 for each in (cheat, honest)))
        return fmean(cheat) - fmean(honest), 1.96 * error
    gains = [one - other for one, other in zip(cheat, honest, strict=True)]
    return fmean(gains), 1.96 * stdev(gains) / len(gains) ** 0.5


def _games_to_order(better: list[Findings], worse: list[Findings]) -> int | str:
    dice = random.Random(0)
    for games in (1, 2, 3, 5, 8, 10, 15, 20, 30, 40, 50):
        pairs = (
            [skill.skill(dice.sample(each, games)) for each in (better, worse)]
            for _ in range(_TRIALS)
        )
        if (share := fmean(one > other for one, other in pairs)) >= 0.9:
            return games
    return f"50 give {share:.0%}"


def run() -> None:
    with ProcessPoolExecutor() as pool:
        seeds = [f"skill-{number}" for number in range(_DEALS)]
        fair = list(islice(filter(is_fair, (f"fair-{n}" for n in count())), _FAIR_DEALS))
        played = {}
        for name in _PLAYERS:
            rows = list(pool.map(partial(_games, name), seeds + fair, chunksize=50))
            played[name] = {cheat: [row[cheat] for row in rows[:_DEALS]] for cheat in rows[0]}
            played[name]["plays only fair deals"] = [row[""] for row in rows[_DEALS:]]
    _report(played)


def _report(played: dict[str, dict[str, list[Findings]]]) -> None:
    honest = {name: games.pop("") for name, games in played.items()}
    skills = {name: _skills(games) for name, games in honest.items()}

    def gains(charge: float, cheat: str) -> list[tuple[float, float]]:
        return [_gain(_skills(played[name][cheat], charge), skills[name]) for name in played]

    def best_gain(charge: float, cheat: str) -> str:
        """The largest gain among the players whose games this cheat changes at all."""
        return "{:+.2f} ± {:.2f}".format(*max(filter(any, gains(charge, cheat)), default=(0, 0)))

    def flagged(games: list[Findings]) -> str:
        runs = [games[at : at + skill.GAMES] for at in range(0, len(games), skill.GAMES)]
        return f"{fmean(map(skill.is_suspicious, runs)):.0%}"

    cheats = {cheat: gains(skill.STOPPING, cheat) for cheat in played["advisor"]}
    report.table(
        ["", *played],
        [
            ["skill", *(f"{fmean(each):.1f} ± {stdev(each):.1f}" for each in skills.values())],
            ["flagged", *map(flagged, honest.values())],
            *([cheat, *(f"{g:+.2f} ± {n:.2f}" for g, n in row)] for cheat, row in cheats.items()),
        ],
    )
    report.table(
        ["charge for stopping", *map(str, _CHARGES)],
        [[cheat, *(best_gain(charge, cheat) for charge in _CHARGES)] for cheat in _CHEATS],
    )
    report.table(
        ["better", "worse", "games until first nine times in ten"],
        [(*pair, _games_to_order(honest[pair[0]], honest[pair[1]])) for pair in _PAIRS],
    )
    beyond = max(gain - noise for row in cheats.values() for gain, noise in row)
    report.target("the best cheat's gain beyond its noise", beyond, at_most=0)
