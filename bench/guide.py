"""How often the strategy guide wins, and what each of its rules adds.

The rules were found on other shuffles. It takes three minutes of two cores.
"""

import math
from concurrent.futures import ProcessPoolExecutor

from bench.harness import report
from game.engine import Position, guide
from game.engine.guide import Rule
from game.engine.layout import RANK_OF
from game.engine.solver import is_winnable

_DEALS = 100_000
#: The last rule would do the work of the one before it, which is therefore measured without it.
_WITH = {rule: guide.RULES[:-1] if rule is Rule.STAY else guide.RULES for rule in guide.RULES}
_WITHOUT = {rule: tuple(each for each in rules if each != rule) for rule, rules in _WITH.items()}
_GUIDES = list(dict.fromkeys([guide.RULES, *_WITH.values(), *_WITHOUT.values()]))


def _wins(number: int) -> list[bool]:
    start = Position.deal(f"guide-{number}")
    ranks, can = [RANK_OF[card[0]] for card in start.stock], is_winnable(start)
    return [can and guide.play(ranks, rules) for rules in _GUIDES]


def run() -> None:
    with ProcessPoolExecutor() as pool:
        columns = zip(*pool.map(_wins, range(_DEALS), chunksize=500), strict=True)
    won = dict(zip(_GUIDES, columns, strict=True))
    rows = []
    for rule in guide.RULES:
        whole, wins = won[_WITH[rule]], won[_WITHOUT[rule]]
        differing = sum(one != other for one, other in zip(whole, wins, strict=True))
        adds, noise = sum(whole) - sum(wins), 1.96 * math.sqrt(differing)
        rows.append(
            (rule.value, f"{sum(wins) / _DEALS:.2%}", f"{adds / _DEALS:.2%} ± {noise / _DEALS:.2%}")
        )
    report.table(["rule", "wins without it", "it adds, with 95% interval"], rows)
    report.target(
        f"the guide's wins in {_DEALS:,} deals, %",
        100 * sum(won[guide.RULES]) / _DEALS,
        at_least=6.2,
    )
