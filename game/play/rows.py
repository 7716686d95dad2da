"""Games as rows in a list, holding only what their reader may know."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q

from game.core.viewers import Viewer
from game.engine import Phase
from game.models import Game, Outcome
from game.play.mode import Mode
from game.play.schemas import Result
from game.play.selectors import listed_now
from game.play.visibility import is_result_withheld, locked_games

#: All that a row takes of a game. Reading a column costs more than finding its row.
ROW_FIELDS = (
    *("kind", "seed", "shown", "daily", "race", "player", "guest", "bot", "phase", "created_at"),
    *("outcome", "score", "time_ms", "finished_at", "accuracy", "rules", "opening", "voided"),
)
_MOST_PLAYING = 30


@dataclass(frozen=True, slots=True)
class GameRow:
    id: str
    kind: Mode
    label: str
    player: str | None
    at: datetime
    bot: bool
    locked: bool
    seed: str | None
    race: str | None
    #: Whether it counts in its player's figures.
    counts: bool
    #: If a game is kept out of the lobby, its row leads nobody but its player to it.
    linked: bool = True
    #: None while the game goes on, and while its result would spoil a contest.
    result: Result | None = None
    won_with_help: bool = False
    accuracy: float | None = None

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(self.result.outcome) if self.result else None


def rows_of(games: Sequence[Game], viewer: Viewer) -> list[GameRow]:
    """The games' players and races must be loaded. At most one query."""
    locked = locked_games(games, viewer)
    return [_row(game, viewer, locked=game.id in locked) for game in games]


def playing_now(viewer: Viewer, who: Q) -> list[GameRow]:
    """The latest live game of each of these players, as far as the lobby has them."""
    games = {game.player_id: game for game in reversed(listed_now().filter(who)[:_MOST_PLAYING])}
    return sorted(rows_of(list(games.values()), viewer), key=lambda row: row.player or "")


def _row(game: Game, viewer: Viewer, *, locked: bool) -> GameRow:
    withheld = is_result_withheld(game) and not viewer.plays(game)
    told = bool(game.outcome) and not (locked or withheld)
    linked = viewer.plays(game) or game.mode.is_listed(game)
    return GameRow(
        id=game.id,
        kind=game.mode,
        label=game.mode.label_under(game.rules),
        counts=game.is_on_record and not game.voided,
        player=game.player.name if game.player else None,
        at=game.finished_at if told and game.finished_at else game.created_at,
        bot=game.bot,
        locked=locked,
        seed=game.seed if game.shown else None,
        race=game.race_id if linked else None,
        linked=linked,
        result=Result.of(game) if told else None,
        won_with_help=told and game.outcome != Outcome.WON and game.phase == Phase.WON,
        accuracy=game.accuracy if game.shown else None,
    )
