"""Deals that a simulated player wins. They are rare, so stocks of them are found ahead of time."""

import asyncio
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

from game.advisor import jobs
from game.advisor.asking import ask, ask_async
from game.advisor.queue import Priority
from game.engine import Rules
from game.engine.players import is_contest_deal, is_fair, is_gentle
from game.models import FairSeed
from game.models.ids import new_sealed_seed
from game.runtime.threads import in_thread
from game.runtime.timers import IDLE_PAUSE

STOCK = 24
#: With fewer seeds than this in a stock, the search does not rest.
_LOW = 6


class Stock(NamedTuple):
    #: What its seeds are stored under. "{}" stands for a digest of the advisor's weights.
    name: str
    suits: Callable[[str], bool]
    #: How many seeds one search tries. A hint may have to wait for a search.
    seeds_per_job: int

    @property
    def winner(self) -> str:
        return self.name.format(_advisor())[:16]

    def candidates(self) -> tuple[str, ...]:
        return tuple(new_sealed_seed() for _ in range(self.seeds_per_job))


CONTEST = Stock("contest:{}", is_contest_deal, 8)
FAIR = Stock("{}", is_fair, 8)
FOR_BEGINNERS = {
    rules: Stock(f"beginner:{rules}", partial(is_gentle, rules=rules), seeds_per_job)
    for rules, seeds_per_job in [(Rules.EASY, 16), (Rules.CLASSIC, 48), (Rules.LIVES, 16)]
}
STOCKS = (CONTEST, FAIR, *FOR_BEGINNERS.values())


def take_fair_seed(stock: Stock = FAIR) -> str:
    """A sealed seed that nobody else gets.

    With the stock empty it waits for a search, so call it outside a transaction if you can.
    """
    seeds = FairSeed.objects.filter(advisor=stock.winner).values_list("seed", flat=True)
    for seed in seeds.order_by("?")[:8]:
        if FairSeed.objects.filter(pk=seed).delete()[0]:
            return seed
    while not (found := ask(Priority.PLAY, jobs.first_that, stock.suits, stock.candidates())):
        pass
    return found


def take_contest_seed() -> str:
    return take_fair_seed(CONTEST)


def seeds_missing() -> dict[Stock, int]:
    """How many seeds are missing from each stock that is not full."""
    winners = list(FairSeed.objects.values_list("advisor", flat=True))
    return {it: missing for it in STOCKS if (missing := STOCK - winners.count(it.winner)) > 0}


def stock_seed(*, seed: str, stock: Stock = FAIR) -> None:
    """Stores a seed that was found, and drops those that an older advisor found."""
    FairSeed.objects.exclude(advisor__in=[each.winner for each in STOCKS]).delete()
    FairSeed.objects.create(seed=seed, advisor=stock.winner)


@cache
def _advisor() -> str:
    return sha256((files("game.engine") / "weights.npz").read_bytes()).hexdigest()


async def search_once(stock: Stock, *, pause: float = IDLE_PAUSE) -> str | None:
    """One short search in the background."""
    found = await ask_async(Priority.BACKGROUND, jobs.first_that, stock.suits, stock.candidates())
    await asyncio.sleep(pause)
    return found


async def fill_stocks() -> None:
    """The emptiest comes first, so a new site soon has a deal of each sort."""
    while missing := await in_thread(seeds_missing):
        stock = max(missing, key=missing.__getitem__)
        is_low = STOCK - missing[stock] < _LOW
        if seed := await search_once(stock, pause=0 if is_low else IDLE_PAUSE):
            await in_thread(partial(stock_seed, seed=seed, stock=stock))
