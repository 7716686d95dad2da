"""The tournaments' requests and responses. A club's league uses the same standings."""

from datetime import datetime
from typing import Literal

from pydantic import AwareDatetime, Field, StrictStr

from game.core.schemas import Schema
from game.leaderboards.schemas import Leaderboard
from game.play.contest_options import ContestOptions, ContestRules

MOST_DEALS = 20
FEWEST_MINUTES, MOST_MINUTES = 10, 14 * 24 * 60


class NewTournament(ContestOptions):
    name: StrictStr | None = Field(None, description="Without one, it is named by its day.")
    deals: int = Field(3, ge=1, le=MOST_DEALS)
    minutes: int = Field(60, ge=FEWEST_MINUTES, le=MOST_MINUTES)
    club: StrictStr | None = Field(None, description="Its id. Then only its members can take part.")
    starts_at: AwareDatetime | None = Field(None, description="By default now.")


class PointsRow(Schema):
    rank: int
    player: str | None = Field(description="Null if they have left or been removed since the end.")
    points: int
    played: int = Field(description="The number of deals on which they have a result.")
    scores: list[int | None] = Field(description="On each deal; null without a result.")
    lives: list[int | None] = Field(description="Left on each deal; null if it has no lives.")
    deal_points: list[int]
    bot: bool


class Standings(Leaderboard[PointsRow]):
    entrants: int


class ListedTournament(Schema):
    id: str
    name: str
    maker: str | None = Field(description="Null for the weekly one, and for a deleted account.")
    club: str | None
    status: Literal["waiting", "running", "finished"]
    rules: ContestRules
    deals: int
    starts_at: datetime
    ends_at: datetime


class TournamentState(ListedTournament, Standings):
    seeds: list[str] | None = Field(description="Null until it is finished.")
