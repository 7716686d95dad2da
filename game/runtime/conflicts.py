"""Retries work that fails because another transaction got in between.

A row that was just read may have been deleted since, or a missing one may have been created. The
second run sees that, and ends in a result or a refusal.
"""

from collections.abc import Callable
from typing import TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, IntegrityError

_T = TypeVar("_T")

MOST_RUNS = 5
_DEADLOCK = "40P01"


def is_conflict(error: BaseException) -> bool:
    if isinstance(error, IntegrityError | ObjectDoesNotExist):
        return True
    # Django raises a bare DatabaseError of its own for saving a row that is gone.
    if type(error) is DatabaseError and error.__cause__ is None:
        return True
    return getattr(error.__cause__, "sqlstate", None) == _DEADLOCK


def after_conflicts(work: Callable[[], _T]) -> _T:
    """Runs `work` until it meets no conflict. It must begin its own transaction."""
    for _run in range(MOST_RUNS - 1):
        try:
            return work()
        except Exception as error:
            if not is_conflict(error):
                raise
    return work()
