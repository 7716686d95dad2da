"""Games as lines in a list, holding only what their reader may know."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from game.engine import Phase
from game.models import Game, Kind, Outcome
from game.schemas.games import Result
from game.selectors.leaderboards import latest_results
from game.selectors.viewers import Viewer
from game.selectors.visibility import locked_games


@dataclass(frozen=True, slots=True)
class Line:
    id: str
    kind: Kind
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


def lines_of(games: Sequence[Game], viewer: Viewer) -> list[Line]:
    """The games' players must be loaded. At most one query."""
    locked = locked_games(games, viewer)
    return [_line(game, viewer, locked=game.id in locked) for game in games]


def latest(viewer: Viewer, *, bots: bool = False, count: int = 10) -> list[Line]:
    """The newest ranked results of all kinds."""
    entries = latest_results(bots=bots, count=count)
    return lines_of([entry.game for entry in entries], viewer)


def _line(game: Game, viewer: Viewer, *, locked: bool) -> Line:
    in_race = game.race_id is not None and not game.shown and not viewer.plays(game)
    told = bool(game.outcome) and not (locked or in_race)
    return Line(
        id=game.id,
        kind=Kind(game.kind),
        player=game.player.name if game.player else None,
        at=game.finished_at if told and game.finished_at else game.created_at,
        bot=game.bot,
        locked=locked,
        seed=game.seed if game.shown else None,
        race=game.race_id,
        result=Result.model_validate(game, from_attributes=True) if told else None,
        won_with_help=told and game.outcome == Outcome.ASSISTED and game.phase == Phase.WON,
        accuracy=game.accuracy if game.shown else None,
    )
