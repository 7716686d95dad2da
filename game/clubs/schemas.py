"""The clubs' requests and responses in the API."""

from datetime import date

from pydantic import Field, StrictStr, field_validator

from game.core.schemas import Schema
from game.tournaments.schemas import Standings
from game.web.queries import Page


class ClubName(Schema):
    name: StrictStr


class Invitation(Schema):
    invite: StrictStr


class ClubState(Schema):
    id: str
    name: str
    invite: str = Field(description="Whoever sends it to `join` becomes a member.")
    owner: str
    members: list[str] = Field(description="Their names, in the order in which they joined.")


class WeekPaging(Page):
    week: str | None = Field(None, description="As in 2026-W09. By default this week.")

    @field_validator("week")
    @classmethod
    def _is_a_week(cls, week: str) -> str:
        year = date.fromisoformat(week := week.strip().upper()).year
        if not 2000 <= year < 3000:
            raise ValueError("out of range")
        return week

    @property
    def day(self) -> date | None:
        return date.fromisoformat(self.week) if self.week else None


class League(Standings):
    week: str = Field(description="As in 2026-W09.")
    days: list[date]
