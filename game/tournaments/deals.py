"""Finding a tournament's deals. It is stored with blank seeds, so that its maker need not wait."""

import asyncio
from functools import partial

from django.db.models import Q

from game.advisor import jobs
from game.advisor.asking import ask_async
from game.advisor.queue import Priority
from game.core.locks import lock, locking
from game.models import Tournament
from game.play.seeds import CONTEST
from game.runtime.threads import in_thread
from game.runtime.timers import IDLE_PAUSE

#: `contains` does not work on SQLite, so this looks for an empty string in the JSON text.
LACKS_A_DEAL = Q(shown__in=[False], seeds__icontains='""')


@locking()
def add_deal(*, tournament_id: str, seed: str) -> None:
    """Fills the first blank seed, if there still is one."""
    for tournament in lock(Tournament, Q(pk=tournament_id)):
        if "" in tournament.seeds:
            tournament.seeds[tournament.seeds.index("")] = seed
            tournament.save(update_fields=["seeds"])


async def find_missing_deals() -> None:
    """Searches in the background, and leaves the stock to players who are waiting for a deal."""
    while tournament_id := await in_thread(_next_to_fill):
        search = CONTEST.suits, CONTEST.candidates()
        if seed := await ask_async(Priority.BACKGROUND, jobs.first_that, *search):
            await in_thread(partial(add_deal, tournament_id=tournament_id, seed=seed))
        await asyncio.sleep(IDLE_PAUSE)


def _next_to_fill() -> str | None:
    lacking = Tournament.objects.filter(LACKS_A_DEAL).order_by("ends_at")
    return lacking.values_list("id", flat=True).first()
