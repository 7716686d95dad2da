"""Takes a deleted account off the leaderboards that are open."""

from game.core.hooks import BaseHooks
from game.models import Player
from game.watching.room import refresh_leaderboards


class Hooks(BaseHooks):
    def forget(self, player: Player) -> None:
        refresh_leaderboards()
