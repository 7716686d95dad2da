"""Fair deals. One deal in fourteen is fair, so a stock of them is found ahead of time."""

from functools import cache
from hashlib import sha256
from importlib.resources import files

from django.db.models import QuerySet

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.models import FairSeed
from game.models.ids import new_sealed_seed
from game.modes import Mode
from game.selectors.viewers import Viewer
from game.services.games import Started, reuse_or_deal

STOCK = 24
#: Few enough that a hint never waits long behind a search.
_SEEDS_PER_JOB = 8


def start_fair(viewer: Viewer, mode: Mode, seed: None) -> Started:
    return reuse_or_deal(viewer=viewer, mode=mode, seed=take_fair_seed)


def take_fair_seed() -> str:
    """A sealed seed that the advisor wins, and that nobody else gets.

    With the stock empty it waits for a search, so call it outside a transaction if you can.
    """
    for seed in _stock().order_by("?").values_list("seed", flat=True)[:8]:
        if FairSeed.objects.filter(pk=seed).delete()[0]:
            return seed
    while not (found := ask(Priority.PLAY, jobs.first_fair, candidates())):
        pass
    return found


def candidates() -> tuple[str, ...]:
    return tuple(new_sealed_seed() for _ in range(_SEEDS_PER_JOB))


def seeds_missing() -> int:
    return max(0, STOCK - _stock().count())


def stock_seed(*, seed: str) -> None:
    """Keeps a seed that was found to be fair, and drops any that other weights found."""
    FairSeed.objects.exclude(advisor=_advisor()).delete()
    FairSeed.objects.create(seed=seed, advisor=_advisor())


def _stock() -> QuerySet[FairSeed]:
    return FairSeed.objects.filter(advisor=_advisor())


@cache
def _advisor() -> str:
    return sha256((files("game.engine") / "weights.npz").read_bytes()).hexdigest()[:16]
