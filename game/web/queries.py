"""The query strings that pages and the API share, so that both refuse alike."""

from datetime import date
from typing import TypeVar

from django.http import HttpRequest
from pydantic import Field

from game.schemas.base import Schema
from game.schemas.leaderboards import RankedKind
from game.selectors import leaderboards

_Schema = TypeVar("_Schema", bound=Schema)


class Paging(Schema):
    bots: bool = Field(False, description="Also count games that were played by token.")
    page: int = Field(1, ge=1, le=leaderboards.LAST_PAGE)


class Choice(Paging):
    kind: RankedKind = "random"
    by: leaderboards.By = "wins"
    period: leaderboards.Period = "all"


class WhichDay(Schema):
    day: date | None = Field(None, description="By default today, in the site's time zone.")


class DayPaging(WhichDay, Paging):
    pass


def read_query(request: HttpRequest, schema: type[_Schema]) -> _Schema:
    """For a page, where an empty value is a field that was left blank."""
    return schema.read({key: value for key, value in request.GET.items() if value})
