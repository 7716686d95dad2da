"""Keeping one damaged game or race from holding up the deadlines of all others."""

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
    """Around one item of the timer's round, outside its transaction. Only an outage gets past."""
    try:
        yield
    except Exception as error:
        if is_outage(error):
            raise
        # What is not found has been removed since the round began.
        is_gone = isinstance(error, Refusal) and error.code is Code.NOT_FOUND
        if not (is_gone or (is_conflict(error) and next(_conflicts_of(subject)) < MOST_RUNS)):
            _report(subject)


@lru_cache(maxsize=1024)
def _conflicts_of(subject: str) -> Iterator[int]:
    """Counts them. The next round tries again, so the first few are no news."""
    return itertools.count(1)


@lru_cache(maxsize=1024)
def _report(subject: str) -> None:
    """Cached, as the same item fails again every second."""
    logger.exception("Could not settle %s.", subject)  # noqa: LOG004 - its caller is handling one
