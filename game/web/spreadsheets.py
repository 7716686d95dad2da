"""CSV that a spreadsheet reads as it is meant."""

import csv
import io
from collections.abc import Iterable

CONTENT_TYPE = "text/csv; charset=utf-8"


def head(columns: Iterable[str]) -> str:
    """Without the byte order mark, Excel does not take the file for UTF-8."""
    return "\ufeff" + lines([columns])


def lines(rows: Iterable[Iterable[object]]) -> str:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()


def as_text(typed: str) -> str:
    """An apostrophe keeps a spreadsheet from reading "-A1" as a formula, or "1-2" as a date."""
    return f"'{typed}"
