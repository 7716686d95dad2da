"""The leaderboards' requests and responses. Each response holds one page."""

from typing import Annotated, Generic, Literal, TypeAlias, TypeVar

from pydantic import Field

from game.core.schemas import Schema, kind_of
from game.web.queries import Paging

RankedKind: TypeAlias = Annotated[str, kind_of(lambda mode: mode.ranked)]
_Row = TypeVar("_Row")
By: TypeAlias = Literal["wins", "average", "fastest"]
Period: TypeAlias = Literal["day", "week", "all"]


class ResultRow(Schema):
    rank: int
    player: str
    score: int
    lives: int | None = Field(description="The lives left; null under rules without lives.")
    time_ms: int = Field(description="With lives, it separates only equal wins.")
    moved: bool = Field(description="False if it ended before any move. It then ranks last.")
    game: str
    sealed: bool
    bot: bool


class SkillRow(Schema):
    rank: int | None = Field(description="Null with fewer than ten games, and if barred.")
    player: str
    skill: float = Field(description="From 0 to 100.")
    tier: str = Field(description="`novice`, `jack`, `queen`, `king` or `ace`.")
    change: float = Field(description="How far the skill has moved in the last seven days.")
    games: int = Field(description="The number of games counted: the latest 50 at most.")
    bot: bool


class StandingRow(Schema):
    rank: int
    player: str
    games: int
    wins: int = Field(description="With lives, only flawless wins count.")
    average: float
    fastest_ms: int | None


class Leaderboard(Schema, Generic[_Row]):
    rows: list[_Row]
    me: _Row | None
    more: bool = Field(description="Whether there is a further page.")


class ResultLeaderboard(Leaderboard[ResultRow]): ...


class SkillLeaderboard(Leaderboard[SkillRow]): ...


class StandingLeaderboard(Leaderboard[StandingRow]): ...


class Progress(Schema):
    """How one game changed its player's skill."""

    pending: bool = Field(False, description="Whether the game has yet to be reviewed.")
    accuracy: float | None = Field(None, description="From 0 to 1.")
    skill: float | None = Field(None, description="After the game. Null if it does not count.")
    change: float | None = None
    stopped: bool = Field(False, description="Whether stopping early lowered the skill.")


class Choice(Paging):
    kind: RankedKind = "random"
    by: By = "wins"
    period: Period = "all"
