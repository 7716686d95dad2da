"""Parties' deadlines, their deletion, and what happens to them with an account."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q

from game.core.hooks import BaseHooks, Rows, Tasks, Visit
from game.core.viewers import Viewer
from game.models import Game, Party, Player, Seat, Stage
from game.models.parties import TURNS
from game.parties import accounts, guests
from game.parties.clock import Clock
from game.parties.crowns import winning_games
from game.parties.dealing import deal_all_due
from game.parties.open_table import wake_for_spectators
from game.parties.review import review_due
from game.parties.tallies import read_tallies
from game.runtime.timers import every


class Hooks(BaseHooks):
    def settle(self, now: datetime) -> None:
        deal_all_due(now)

    def background(self) -> Tasks:
        # It sleeps until a turn is due. This pause then lets in the moves that are on their way.
        yield every(0.1, Clock().tick)
        yield every(1, review_due)
        yield every(1, wake_for_spectators)

    def clean_up(self, now: datetime) -> Rows:
        yesterday = now - timedelta(days=1)
        has_players = Exists(Seat.objects.filter(party=OuterRef("pk"), advisor=None))
        yield Party.objects.filter(
            Q(finished_at__lt=now - Party.KEPT_FOR)
            | Q(stage=Stage.WAITING, open_table=False, created_at__lt=yesterday)
            | Q(~has_players, finished_at__lt=now - timedelta(hours=1), open_table=True)
        )
        # Only accounts keep their games. An open one is left to expire first.
        yield Game.objects.filter(kind="party", party=None, player=None).exclude(outcome="")

    def claim(self, guest: str, player: Player) -> None:
        accounts.claim(guest, player)

    def export(self, player: Player) -> dict[str, object]:
        return accounts.export(player)

    def lock_out(self, viewer: Viewer) -> None:
        accounts.withdraw(viewer, for_good=False)

    def leave(self, viewer: Viewer) -> None:
        accounts.withdraw(viewer, for_good=True)

    def forget(self, player: Player) -> None:
        accounts.forget(player)

    def admit(self, visits: Collection[Visit]) -> Iterable[Visit]:
        return guests.admit(visits)

    def verify(self) -> Iterable[str]:
        for party in Party.objects.iterator():
            if party.seeds and any(_miscounted_deals(party)):
                yield f"party {party.id}: its tallies differ from its games"
            crowned = party.games.filter(won_party=True).values_list("pk", flat=True)
            if set(crowned) != winning_games(party):
                yield f"party {party.id}: the wrong games are marked as its winners"


def _miscounted_deals(party: Party) -> Iterator[int]:
    """Among the deals that are over. A guest's games may have been deleted, so some can be gone."""
    tallies = read_tallies(party).values()
    results = list(party.games.values_list("seed", "score", "lives"))
    for number, seed in enumerate(party.seeds[:-1] if party.stage in TURNS else party.seeds):
        deals = [tally.deals[number] for tally in tallies if number < len(tally.deals)]
        counted: Counter[tuple[object, ...]] = Counter(tuple(deal) for deal in deals if deal)
        counted.subtract((score, lives) for of, score, lives in results if of == seed)
        if min(counted.values(), default=0) < 0:
            yield number + 1
