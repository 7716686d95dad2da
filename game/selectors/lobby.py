"""The games being played, at a glance. It is read once a second, so it builds no whole states."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from game.engine import View
from game.models import Game
from game.schemas import ListedGame
from game.selectors.games import live_games
from game.selectors.viewers import Viewer
from game.selectors.visibility import guarded_day, locked_games, spectator_moment

#: After this long without a move, a game gives way to others.
IDLE_AFTER = timedelta(seconds=45)


@dataclass(frozen=True, slots=True)
class Glance:
    """A live game, as far as a spectator with access to it may know it."""

    game: Game
    view: View
    score: int
    idle: bool
    has_result: bool
    watchers: int

    def listed(self, *, locked: bool) -> ListedGame:
        return ListedGame(
            id=self.game.id,
            player=self.game.player.name if self.game.player else None,
            kind=str(self.game.kind),
            locked=locked,
            score=None if locked else self.score,
            board=None if locked else self.view.board,
            bot=self.game.bot,
            watchers=self.watchers,
        )


def glances(*, watchers: Callable[[str], int]) -> list[Glance]:
    """The live games, in an order that moves do not stir: the first few stay the same ones."""
    now, found = timezone.now(), []
    for game in live_games():
        moment = spectator_moment(game)
        position = moment.progress.position
        if not position.is_over:
            decided = game.result_version is not None and game.result_version <= moment.version
            idle = now - moment.at > IDLE_AFTER
            found.append(
                Glance(game, position.view, position.score, idle, decided, watchers(game.id))
            )
    return sorted(found, key=_place)


def _place(glance: Glance) -> tuple[object, ...]:
    game = glance.game
    return glance.idle, bool(guarded_day(game)), game.bot, -glance.watchers, game.created_at


def listed_games(viewer: Viewer, *, watchers: Callable[[str], int]) -> list[ListedGame]:
    """The live games, as far as `viewer` may see them."""
    live = glances(watchers=watchers)
    locked = locked_games([glance.game for glance in live], viewer)
    return [glance.listed(locked=glance.game.id in locked) for glance in live]
