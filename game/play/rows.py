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

#: The columns that a row needs. Reading all of a game's columns would be slower.
ROW_FIELDS = (
    *("kind", "seed", "shown", "daily", "race", "player", "guest", "bot", "phase", "created_at"),
    *("outcome", "score", "time_ms", "finished_at", "accuracy", "rules", "opening", "voided"),
    *("lives", "party", "audience"),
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
    #: Only its player is told, as a party's id lets anyone watch it and read its code.
    party: str | None
    #: Whether it counts in its player's figures.
    counts: bool
    #: False for a game that is kept out of the lobby, unless the viewer is its player.
    linked: bool = True
    #: None while the game goes on, and while its result would spoil a contest.
    result: Result | None = None
    won_with_help: bool = False
    accuracy: float | None = None

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(self.result.outcome) if self.result else None


def rows_of(games: Sequence[Game], viewer: Viewer) -> list[GameRow]:
    """Takes one query at most, if the games' players and races are loaded."""
    locked = locked_games(games, viewer)
    return [_row(game, viewer, locked=game.id in locked) for game in games]


def playing_now(viewer: Viewer, who: Q) -> list[GameRow]:
    """The latest game in the lobby of each of these players."""
    games = {game.player_id: game for game in reversed(listed_now().filter(who)[:_MOST_PLAYING])}
    return sorted(rows_of(list(games.values()), viewer), key=lambda row: row.player or "")


def _row(game: Game, viewer: Viewer, *, locked: bool) -> GameRow:
    withheld = is_result_withheld(game) and not viewer.plays(game)
    shows_result = bool(game.outcome) and not (locked or withheld)
    linked = viewer.plays(game) or game.mode.is_listed(game)
    return GameRow(
        id=game.id,
        kind=game.mode,
        label=game.mode.label_under(game.rules),
        counts=game.is_on_record and not game.voided,
        player=game.player.name if game.player else None,
        at=game.finished_at if shows_result and game.finished_at else game.created_at,
        bot=game.bot,
        locked=locked,
        seed=game.seed if game.shown else None,
        race=game.race_id if linked else None,
        party=game.party_id if viewer.plays(game) else None,
        linked=linked,
        result=Result.of(game) if shows_result else None,
        won_with_help=shows_result and game.outcome != Outcome.WON and game.phase == Phase.WON,
        accuracy=game.accuracy if game.shown else None,
    )
