"""The races' requests and responses, for the API and the socket."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from game.core.schemas import Schema, Tagged
from game.engine import Phase, Reason
from game.leaderboards.schemas import Leaderboard
from game.play.contest_options import ContestOptions, ContestRules
from game.play.schemas import Result


class RacerBoard(Schema):
    """A racer's game, as far as the viewer may see it. The fields are those of a state."""

    version: int
    phase: Phase
    reason: Reason | None
    board: tuple[str | None, ...]
    card: str | None
    stock: int
    lives: int | None
    legal: list[tuple[int, ...]]
    result: Result | None
    ahead: int


class RacerState(Schema):
    player: str | None = Field(description="Null for the advisor, and for a deleted account.")
    game: str | None = Field(description="Null until the countdown ends.")
    score: int
    lives: int | None = Field(description="Null before the deal, and under the classic rules.")
    place: int | None = Field(description="Null until the race is over. Ties share a place.")
    advisor: int | None = Field(description="If this is the advisor: its strength, from 1 to 3.")
    bot: bool
    rating: int | None = Field(description="Before this race.")
    rating_after: int | None
    state: RacerBoard | None


class RaceState(Schema):
    id: str
    status: Literal["waiting", "countdown", "running", "finished"]
    rules: ContestRules
    maker: str | None = Field(description="The racer who has been in it longest.")
    rated: bool
    void: bool = Field(description="Whether an outage has made it unrated and unranked.")
    now: datetime = Field(description="The server's clock.")
    starts_at: datetime | None
    ends_at: datetime | None = Field(description="When it is over at the latest.")
    seed: str | None
    seal: str | None
    rematch: str | None = Field(description="The next race, once a racer has asked for it.")
    racers: list[RacerState]


class NewRace(ContestOptions):
    advisor: int | None = Field(
        None, ge=1, le=3, description="Race the advisor at this strength: at once, and unrated."
    )
    listed: bool | None = Field(
        None, description="Whether the lobby offers it. By default, yes if your games are listed."
    )


class RaceMessage(Tagged):
    type: Literal["race"] = "race"
    race: RaceState


class RatingRow(Schema):
    rank: int
    player: str
    rating: int
    provisional: bool = Field(description="Whether it rests on fewer than five races.")
    races: int
    wins: int
    bot: bool


class RatingLeaderboard(Leaderboard[RatingRow]): ...
