"""Database work for the event loop, on threads that keep their connections.

Moves have threads of their own, so that no slow read and no crowd of arrivals delays them.
"""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection
from django.utils import translation

from game.refusals import unavailable

_T = TypeVar("_T")
logger = logging.getLogger(__name__)

# SQLite takes one writer at a time, and makes a second one sleep.
_moves = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 3, "moves")
_others = ThreadPoolExecutor(3, "database")


def for_move(work: Callable[[], _T], language: str) -> asyncio.Future[_T]:
    return asyncio.get_running_loop().run_in_executor(_moves, _run, work, language)


def in_thread(work: Callable[[], _T], language: str = "en") -> asyncio.Future[_T]:
    """Runs `work` with `language` active. If the database fails, refuses with `unavailable`."""
    return asyncio.get_running_loop().run_in_executor(_others, _run, work, language)


def _run(work: Callable[[], _T], language: str) -> _T:
    translation.activate(language)
    try:
        return work()
    except (OperationalError, InterfaceError) as error:
        logger.warning("The database failed: %s", str(error).partition("\n")[0])
        connection.close()
        raise unavailable() from None
