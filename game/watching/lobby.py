"""The games being played. The lobby reads them once a second, so no full states are built."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from game.core.viewers import Viewer
from game.engine import View
from game.models import Game, Party, Player, Seat
from game.play.room import count_watchers
from game.play.rows import ROW_FIELDS
from game.play.selectors import MOST_LISTED, listed_now
from game.play.visibility import is_guarded, locked_games, read_horizons, spectator_version
from game.races.selectors import public_race_ids
from game.watching.schemas import ListedGame

#: After this long without a move, a game is listed behind the active ones.
IDLE_AFTER = timedelta(seconds=45)


@dataclass(frozen=True, slots=True)
class LiveGame:
    """What a spectator with access to a live game may know about it."""

    game: Game
    view: View
    score: int
    idle: bool
    has_result: bool
    watchers: int

    def row(self, *, locked: bool) -> ListedGame:
        name = self.game.player.name if self.game.player else None
        progress = {"score": self.score, "lives": self.view.lives, "board": self.view.board}
        visible = dict.fromkeys(progress) if locked else progress
        return ListedGame.of(
            self.game, player=name, locked=locked, watchers=self.watchers, **visible
        )


@dataclass(frozen=True, slots=True)
class Lobby:
    """All that is being played in public."""

    games: list[LiveGame]
    races: set[str]
    at_open_table: int


def read_lobby() -> Lobby:
    return Lobby(live_games(), public_race_ids(), people_at_open_table())


def live_games(*, of: Viewer | None = None) -> list[LiveGame]:
    """The order does not depend on moves, so that the first few games stay the same."""
    now, found = timezone.now(), []
    games = list(listed_now().filter(of.own_games if of else Q())[:MOST_LISTED])
    read_horizons(games)
    for game in games:
        version = spectator_version(game)
        position = version.progress.position
        decided = game.result_version is not None and game.result_version <= version.number
        # A relaxed game that is stuck has no result yet: its player can take moves back.
        if not (position.is_over and decided):
            idle = now - version.at > IDLE_AFTER
            watchers = count_watchers(game.id)
            found.append(LiveGame(game, position.view, position.score, idle, decided, watchers))
    return sorted(found, key=_sort_key)


def with_fresh_own_games(games: list[LiveGame], viewer: Viewer) -> list[LiveGame]:
    """Takes a list that was read earlier. The viewer's own games in it may have ended since."""
    others = [live for live in games if not viewer.plays(live.game)]
    if len(others) == len(games):
        return games
    return sorted(others + live_games(of=viewer), key=_sort_key)


def lobby_rows(games: list[LiveGame], viewer: Viewer) -> list[ListedGame]:
    """Leaves out the score, lives and board of each game that is locked for the viewer."""
    locked = locked_games([live.game for live in games], viewer)
    return [live.row(locked=live.game.id in locked) for live in games]


def people_at_open_table() -> int:
    """It only reads, and so does not wake the table."""
    table = Party.objects.filter(open_table=True, finished_at=None)
    return Seat.objects.filter(party__in=table, bot=False, gone="").count()


def game_to_watch(player: Player, viewer: Viewer) -> Game | None:
    games = list(listed_now().filter(player=player).select_related(None).only(*ROW_FIELDS))
    locked = locked_games(games, viewer)
    return next((game for game in games if game.id not in locked), None)


def _sort_key(live: LiveGame) -> tuple[object, ...]:
    game = live.game
    return live.idle, is_guarded(game), game.bot, -live.watchers, game.created_at
