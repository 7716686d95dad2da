"""The query strings that pages and the API share, so that both refuse alike."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from pydantic import Field, ValidationError

from game.core.schemas import Schema
from game.refusals import Code, Refusal

_Row = TypeVar("_Row", bound=Model)
_Schema = TypeVar("_Schema", bound=Schema)
_FAULTS = {
    "page": _("There is no page with that number."),
    "day": _("There is no such day."),
    "week": _("There is no such week."),
    "theme": _("There are no such puzzles."),
    **dict.fromkeys(("kind", "by", "period", "bots"), _("There is no such leaderboard.")),
}
LAST_PAGE = 100_000


class Page(Schema):
    page: int = Field(1, ge=1, le=LAST_PAGE)


class Paging(Page):
    bots: bool = Field(False, description="Also count games that were played by token.")
    club: str | None = Field(None, description="Only the members of this club of the asker's.")


def read_query(request: HttpRequest, schema: type[_Schema]) -> _Schema:
    """Parses a page's query string, in which an empty value counts as left out.

    The reader has followed a link, so the refusal says what is wrong with the link, and names no
    field.
    """
    try:
        return schema.model_validate({key: value for key, value in request.GET.items() if value})
    except ValidationError as error:
        field = next(iter(error.errors()[0]["loc"]), "")
        fault = _FAULTS.get(str(field), _("This page cannot show what the address asks for."))
        advice = _("Check that the link is complete.")
        raise Refusal(Code.MALFORMED, f"{fault} {advice}") from None


def read_form(request: HttpRequest, schema: type[_Schema]) -> _Schema:
    """Parses a button's hidden fields. The refusal names none, as nobody has typed them."""
    try:
        return schema.model_validate(request.POST.dict())
    except ValidationError:
        message = _("This button’s request could not be read. Reload its page, and try again.")
        raise Refusal(Code.MALFORMED, str(message)) from None


def one_page(rows: QuerySet[_Row], page: int, size: int) -> tuple[list[_Row], bool]:
    """The rows of this page, and whether there is a further one."""
    found = list(rows[(page - 1) * size : page * size + 1])
    return found[:size], len(found) > size
