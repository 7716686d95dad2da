"""Keeps one damaged game or race from holding up the deadlines of all others."""

import itertools
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from game.refusals import Code, Refusal
from game.runtime.conflicts import MOST_RUNS, is_conflict
from game.runtime.outages import is_outage

logger = logging.getLogger(__name__)


@contextmanager
def isolated(subject: str) -> Iterator[None]:
    """Logs any error but an outage, and carries on. Use it outside the item's transaction."""
    try:
        yield
    except Exception as error:
        if is_outage(error):
            raise
        # An item that is not found was deleted after the timer had listed it.
        is_gone = isinstance(error, Refusal) and error.code is Code.NOT_FOUND
        if not (is_gone or (is_conflict(error) and next(_conflicts_of(subject)) < MOST_RUNS)):
            _report(subject)


@lru_cache(maxsize=1024)
def _conflicts_of(subject: str) -> Iterator[int]:
    """Counts an item's conflicts. The first few are not logged, as the timer tries again."""
    return itertools.count(1)


@lru_cache(maxsize=1024)
def _report(subject: str) -> None:
    """Logs only once for each item, as the same one fails again every second."""
    logger.exception("Could not settle %s.", subject)  # noqa: LOG004 - its caller is handling one
