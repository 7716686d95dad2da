"""The games being played, for the lobby. It is read once a second, so it builds no whole states."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from game.core.viewers import Viewer
from game.engine import View
from game.models import Game, Player
from game.play.room import count_watchers
from game.play.rows import ROW_FIELDS
from game.play.selectors import MOST_LISTED, listed_now
from game.play.visibility import (
    is_guarded,
    locked_games,
    read_horizons,
    spectator_version,
)
from game.watching.schemas import ListedGame

#: After this long without a move, a game gives way to others.
IDLE_AFTER = timedelta(seconds=45)


@dataclass(frozen=True, slots=True)
class LiveGame:
    """A live game, as far as a spectator with access to it may know it."""

    game: Game
    view: View
    score: int
    idle: bool
    has_result: bool
    watchers: int

    def listed(self, *, locked: bool) -> ListedGame:
        name = self.game.player.name if self.game.player else None
        score, board = (None, None) if locked else (self.score, self.view.board)
        return ListedGame.of(
            self.game, player=name, locked=locked, score=score, board=board, watchers=self.watchers
        )


def live_games(*, of: Viewer | None = None) -> list[LiveGame]:
    """The live games, in an order that moves do not stir: the first few stay the same ones."""
    now, found = timezone.now(), []
    read_horizons(games := list(listed_now().filter(of.own_games if of else Q())[:MOST_LISTED]))
    for game in games:
        version = spectator_version(game)
        position = version.progress.position
        if not position.is_over:
            decided = game.result_version is not None and game.result_version <= version.number
            idle = now - version.at > IDLE_AFTER
            found.append(
                LiveGame(
                    game, position.view, position.score, idle, decided, count_watchers(game.id)
                )
            )
    return sorted(found, key=_place)


def _place(live: LiveGame) -> tuple[object, ...]:
    game = live.game
    return live.idle, is_guarded(game), game.bot, -live.watchers, game.created_at


def with_fresh_own_games(games: list[LiveGame], viewer: Viewer) -> list[LiveGame]:
    """An earlier reading, with the viewer's own games as they are now."""
    if not viewer.key:
        return games
    others = [live for live in games if not viewer.plays(live.game)]
    return sorted(others + live_games(of=viewer), key=_place)


def lobby_rows(games: list[LiveGame], viewer: Viewer) -> list[ListedGame]:
    """As far as `viewer` may see them."""
    locked = locked_games([live.game for live in games], viewer)
    return [live.listed(locked=live.game.id in locked) for live in games]


def game_to_watch(player: Player, viewer: Viewer) -> Game | None:
    games = list(listed_now().filter(player=player).select_related(None).only(*ROW_FIELDS))
    locked = locked_games(games, viewer)
    return next((game for game in games if game.id not in locked), None)


def is_playing(player: Player) -> bool:
    """Whether the lobby has a game of theirs, be it locked or not."""
    return listed_now().filter(player=player).exists()
