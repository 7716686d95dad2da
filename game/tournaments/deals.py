"""Finding a tournament's deals. It is stored with blank seeds, so that its maker need not wait."""

from functools import partial

from django.db.models import Q

from game.core.locks import lock, locking
from game.models import Tournament
from game.play.seeds import CONTEST, search_once
from game.runtime.threads import in_thread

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
        if seed := await search_once(CONTEST):
            await in_thread(partial(add_deal, tournament_id=tournament_id, seed=seed))


def _next_to_fill() -> str | None:
    lacking = Tournament.objects.filter(LACKS_A_DEAL).order_by("ends_at")
    return lacking.values_list("id", flat=True).first()
