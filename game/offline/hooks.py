from typing import Any

from game.core.hooks import BaseHooks
from game.core.viewers import Viewer
from game.models import Game
from game.offline.records import record_of
from game.play.selectors import open_games
from game.play.solo_modes import Relaxed


class Hooks(BaseHooks):
    def game_page(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        """The player of a relaxed game gets all its actions, and plays on in the browser."""
        if not (game.kind == Relaxed.kind and viewer.plays(game)):
            return {}
        open_ids = list(open_games(viewer, Relaxed.kind).values_list("id", flat=True))
        return {"is_local": True, "record": record_of(game).model_dump(), "open_ids": open_ids}
