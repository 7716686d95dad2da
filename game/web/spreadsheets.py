"""CSV that the reader's spreadsheet opens by a double click, with every cell as it is meant."""

import csv
import io
import re
from collections.abc import Iterable
from datetime import datetime
from functools import cache

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.http import HttpRequest
from django.utils import dates, translation
from django.utils.formats import get_format
from django.utils.translation import pgettext_lazy
from pydantic_core import to_jsonable_python

CONTENT_TYPE = "text/csv; charset=utf-8"

#: In English, a heading is the name of its field.
HEADINGS = {
    "id": pgettext_lazy("column", "id"),
    "player": pgettext_lazy("column", "player"),
    "kind": pgettext_lazy("column", "kind"),
    "seed": pgettext_lazy("column", "seed"),
    "seal": pgettext_lazy("column", "seal"),
    "day": pgettext_lazy("column", "day"),
    "race": pgettext_lazy("column", "race"),
    "created_at": pgettext_lazy("column", "created_at"),
    "finished_at": pgettext_lazy("column", "finished_at"),
    "outcome": pgettext_lazy("column", "outcome"),
    "score": pgettext_lazy("column", "score"),
    "lives": pgettext_lazy("column", "lives"),
    "time_ms": pgettext_lazy("column", "time_ms"),
    "accuracy": pgettext_lazy("column", "accuracy"),
    "ranked": pgettext_lazy("column", "ranked"),
    "bot": pgettext_lazy("column", "bot"),
    "rules": pgettext_lazy("column", "rules"),
    "voided": pgettext_lazy("column", "voided"),
    "tournament": pgettext_lazy("column", "tournament"),
    "rank": pgettext_lazy("column", "rank"),
    "points": pgettext_lazy("column", "points"),
    "played": pgettext_lazy("column", "played"),
    "party": pgettext_lazy("column", "party"),
    "missed": pgettext_lazy("column", "missed"),
    "thinking_seconds": pgettext_lazy("column", "thinking_seconds"),
}
_TRUTH_VALUES = {"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso"}


class Sheet:
    """Where numbers have a decimal comma, a spreadsheet expects semicolons between the cells."""

    def __init__(self, request: HttpRequest) -> None:
        locale = _locale_of_spreadsheet(request)
        self._has_decimal_comma = get_format("DECIMAL_SEPARATOR", locale) == ","

    def head(self, columns: Iterable[object]) -> str:
        """Without the byte order mark, Excel does not take the file for UTF-8."""
        return "\ufeff" + self.lines([columns])

    def lines(self, rows: Iterable[Iterable[object]]) -> str:
        writer = csv.writer(
            text := io.StringIO(), delimiter=";" if self._has_decimal_comma else ","
        )
        writer.writerows(map(self._cell, row) for row in rows)
        return text.getvalue()

    def _cell(self, value: object) -> object:
        if isinstance(value, float) and self._has_decimal_comma:
            return str(value).replace(".", ",")
        if isinstance(value, datetime):
            plain = f"{value:%Y-%m-%d %H:%M:%S}"
            return plain if self._has_decimal_comma else to_jsonable_python(value)
        return value


def as_text(typed: str) -> str:
    """An apostrophe keeps a spreadsheet from reading "-A1" as a formula, or "1-2" as a date."""
    return f"'{typed}"


def name_cell(name: str) -> str:
    """Adds the apostrophe only if a spreadsheet would misread the name."""
    dated = re.fullmatch(r"([^\W\d]{3,})[-\d]+", folded := name.casefold())
    is_date = dated and any(month.startswith(dated[1]) for month in _months())
    return as_text(name) if is_date or folded in _TRUTH_VALUES or not name[0].isalpha() else name


@cache
def _months() -> set[str]:
    months = {"mrz"}  # As a German Excel shortens März.
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            months |= {str(month).casefold() for month in dates.MONTHS.values()}
    return months


def _locale_of_spreadsheet(request: HttpRequest) -> str:
    """The browser's locale, unless the reader has chosen German, French or Spanish on the site."""
    first = re.split("[,;]", request.headers.get("Accept-Language", ""))[0].strip().lower()
    language, chosen = first.partition("-")[0], translation.get_language() or "en"
    if chosen not in ("en", language):
        return chosen
    return next((code for code in (first, language) if code in LANG_INFO), chosen)
