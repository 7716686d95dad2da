"""Starting a game gives up the open one of its kind. On a page, its player is asked first."""

from collections.abc import Iterable

from game.core.viewers import Viewer
from game.models import Game


class WouldGiveUp(Exception):
    """Raised before anything is changed."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.id)
        self.game = game


def check_consent(viewer: Viewer, open_games: Iterable[Game]) -> None:
    """Raises `WouldGiveUp`, unless the viewer has nothing to lose in these games or has agreed."""
    if viewer.gives_up is not None:
        for game in open_games:
            if game.played and game.id not in viewer.gives_up:
                raise WouldGiveUp(game)
