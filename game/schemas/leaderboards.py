"""Leaderboards, a page at a time."""

from typing import Annotated, Generic, TypeAlias, TypeVar

from pydantic import Field

from game.schemas.base import Schema, kind_of

RankedKind: TypeAlias = Annotated[str, kind_of(lambda mode: mode.ranked_by)]
_Row = TypeVar("_Row")


class RatingRow(Schema):
    rank: int
    player: str
    rating: int
    provisional: bool = Field(description="Whether it rests on fewer than five races.")
    races: int
    wins: int
    bot: bool


class ResultRow(Schema):
    rank: int
    player: str
    score: int
    time_ms: int
    game: str
    sealed: bool
    bot: bool


class StandingRow(Schema):
    rank: int
    player: str
    games: int
    wins: int
    average: float
    fastest_ms: int | None


class Leaderboard(Schema, Generic[_Row]):
    rows: list[_Row]
    me: _Row | None
    more: bool = Field(description="Whether there is a further page.")


class RatingTable(Leaderboard[RatingRow]): ...


class ResultTable(Leaderboard[ResultRow]): ...


class StandingTable(Leaderboard[StandingRow]): ...
