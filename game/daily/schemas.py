"""The daily deal's requests and responses in the API."""

from datetime import date

from pydantic import Field

from game.core.schemas import Schema
from game.daily.endings import Ending
from game.engine import Rules
from game.play.schemas import Result
from game.web.queries import Paging


class Day(Schema):
    day: date
    ends_in_ms: int = Field(description="By the server's clock; 0 for a past day.")
    dealt: bool = Field(description="A day gets its deal when someone first plays it.")
    rules: Rules | None = Field(description="Null for a past day without a deal.")
    seed: str | None = Field(description="Shown an hour after the day has ended.")
    game: str | None = Field(description="Your game on that day.")
    result: Result | None
    streak: int = Field(description="Your days in a row, up to today or yesterday.")
    best_streak: int


class Group(Schema):
    ending: Ending = Field(description="A classic day has `won`, `lost` and `stopped`.")
    players: int


class Place(Schema):
    ending: Ending
    rank: int
    ahead_of: int = Field(description="How many players rank below you.")


class Distribution(Schema):
    """How the day went for those on its leaderboard."""

    players: int
    groups: list[Group]
    me: Place | None = Field(description="Null if you are not among them.")


class DayReport(Day):
    share: str | None = Field(description="Your result as text that spoils nothing.")
    distribution: Distribution | None = Field(
        description="Null until you have a result, or the seed is shown."
    )


class WhichDay(Schema):
    day: date | None = Field(None, description="By default today, in the site's time zone.")


class DayAmong(WhichDay):
    bots: bool = Field(False, description="Also count games that were played by token.")
    club: str | None = Field(None, description="Count only the members of this club of yours.")


class DayPaging(WhichDay, Paging):
    pass
