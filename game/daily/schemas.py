"""The daily deal's requests and responses in the API."""

from datetime import date

from pydantic import Field

from game.core.schemas import Schema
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


class SharedDay(Day):
    share: str | None = Field(description="Your result as text that spoils nothing.")


class WhichDay(Schema):
    day: date | None = Field(None, description="By default today, in the site's time zone.")


class DayPaging(WhichDay, Paging):
    pass
