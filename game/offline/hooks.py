from typing import Any

from game.core.hooks import BaseHooks
from game.core.viewers import Viewer
from game.models import Game
from game.offline.records import record_of
from game.play.solo_modes import Relaxed


class Hooks(BaseHooks):
    def game_page(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        """The player of a relaxed game gets all its actions, and plays on in the browser."""
        if game.kind == Relaxed.kind and viewer.plays(game):
            return {"is_local": True, "record": record_of(game).model_dump()}
        return {}
