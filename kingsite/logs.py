"""Keeps secrets and repeated outages out of the log."""

import logging
import re

from game.runtime.outages import is_outage

_SECRETS = re.compile(
    "|".join(
        [
            # PostgreSQL quotes the failing row and the statement, Pydantic the failing input.
            r"(?<=DETAIL:  ).*",
            r"(?<=LINE \d: ).*",
            r"(?<=input_value=).*",
            # Sealed seeds, guests' keys and session keys.
            r"(?<![0-9a-z])[0-9a-z]{32}(?![0-9a-z])",
            r"(?<=Bearer )\S+",
            r"(?<=://)[^/\s]*:[^/\s]*(?=@)",
        ]
    )
)


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("[hidden]", super().format(record))


def is_not_outage(record: logging.LogRecord) -> bool:
    """An outage is logged once elsewhere, and not for each request that it fails."""
    error = record.exc_info[1] if record.exc_info else None
    return getattr(record, "status_code", None) != 503 and not is_outage(error)
