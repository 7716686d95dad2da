"""Games as rows in a list, holding only what their reader may know."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from game.engine import Phase
from game.models import Game, Outcome
from game.modes import Mode
from game.schemas.games import Result
from game.selectors.leaderboards import latest_results
from game.selectors.viewers import Viewer
from game.selectors.visibility import is_result_withheld, locked_games


@dataclass(frozen=True, slots=True)
class GameRow:
    id: str
    kind: Mode
    player: str | None
    at: datetime
    bot: bool
    locked: bool
    seed: str | None
    race: str | None
    #: None while the game goes on, and while its result would spoil a contest.
    result: Result | None = None
    won_with_help: bool = False
    accuracy: float | None = None

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(self.result.outcome) if self.result else None


def rows_of(games: Sequence[Game], viewer: Viewer) -> list[GameRow]:
    """The games' players must be loaded. At most one query."""
    locked = locked_games(games, viewer)
    return [_row(game, viewer, locked=game.id in locked) for game in games]


def latest(viewer: Viewer, *, bots: bool = False, count: int = 10) -> list[GameRow]:
    """The newest ranked results of all kinds."""
    entries = latest_results(bots=bots, count=count)
    return rows_of([entry.game for entry in entries], viewer)


def _row(game: Game, viewer: Viewer, *, locked: bool) -> GameRow:
    withheld = is_result_withheld(game) and not viewer.plays(game)
    told = bool(game.outcome) and not (locked or withheld)
    return GameRow(
        id=game.id,
        kind=game.mode,
        player=game.player.name if game.player else None,
        at=game.finished_at if told and game.finished_at else game.created_at,
        bot=game.bot,
        locked=locked,
        seed=game.seed if game.shown else None,
        race=game.race_id,
        result=Result.of(game) if told else None,
        won_with_help=told and game.outcome == Outcome.ASSISTED and game.phase == Phase.WON,
        accuracy=game.accuracy if game.shown else None,
    )
