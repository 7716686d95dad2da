"""What the site needs from single games."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from game.core.hooks import BaseHooks, Rows, Tasks
from game.core.viewers import GUEST_LIFETIME
from game.models import Game, Player
from game.models.revisions import revise
from game.play.seeds import fill_stocks
from game.play.verify import game_faults
from game.runtime.timers import every


class Hooks(BaseHooks):
    def clean_up(self, now: datetime) -> Rows:
        yield Game.objects.filter(played=False, finished_at__lt=now - timedelta(days=1))
        guests_games = Game.objects.filter(player=None).exclude(guest="")
        yield guests_games.filter(finished_at__lt=now - GUEST_LIFETIME)

    def background(self) -> Tasks:
        yield every(1, fill_stocks)

    def claim(self, guest: str, player: Player) -> None:
        """The games stay off the leaderboards. The account has invited no audience to them."""
        revise(Game.objects.filter(player=None, guest=guest), player=player, audience=False)

    def verify(self) -> Iterable[str]:
        for game in Game.objects.iterator():
            yield from (f"game {game.id}: {fault}" for fault in game_faults(game))
