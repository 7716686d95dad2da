"""Database work for the event loop, on threads that keep their connections.

Moves have threads of their own, so that no slow read and no crowd of arrivals delays them.
"""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from django.db import connection
from django.utils import translation

from game.hub.outages import OUTAGES, report
from game.refusals import unavailable

_T = TypeVar("_T")

#: After this many checks without progress, work that is still waiting is refused.
_STALLED_AFTER = 4


class _Lane:
    """A queue and its threads. They are daemons: a query that hangs must not hold up a stop."""

    def __init__(self, name: str, size: int) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], str, asyncio.Future[Any]]] = SimpleQueue()
        self._unstarted = [
            threading.Thread(target=self._work, name=name, daemon=True) for _ in range(size)
        ]
        self._stalled_for = 0

    def submit(self, work: Callable[[], _T], language: str) -> asyncio.Future[_T]:
        while self._unstarted:
            self._unstarted.pop().start()
        answer: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._jobs.put((work, language, answer))
        return answer

    def refuse_if_stalled(self) -> None:
        self._stalled_for = 0 if self._jobs.empty() else self._stalled_for + 1
        if self._stalled_for >= _STALLED_AFTER:
            report("it does not answer")
            with contextlib.suppress(Empty):
                while True:
                    _, language, answer = self._jobs.get_nowait()
                    with translation.override(language):
                        _settle(answer, None, unavailable())

    def _work(self) -> None:
        while True:
            self._do(*self._jobs.get())

    def _do(self, work: Callable[[], Any], language: str, answer: asyncio.Future[Any]) -> None:
        self._stalled_for = 0
        if answer.cancelled():
            return
        translation.activate(language)
        try:
            outcome: tuple[Any, Exception | None] = _run(work), None
        except Exception as error:
            outcome = None, error
        with contextlib.suppress(RuntimeError):  # The loop has been closed.
            answer.get_loop().call_soon_threadsafe(_settle, answer, *outcome)


# SQLite takes one writer at a time, and makes a second one sleep.
_moves = _Lane("moves", 1 if connection.vendor == "sqlite" else 3)
_others = _Lane("database", 3)


def for_move(work: Callable[[], _T], language: str) -> asyncio.Future[_T]:
    return _moves.submit(work, language)


def in_thread(work: Callable[[], _T], language: str = "en") -> asyncio.Future[_T]:
    """Runs `work` with `language` active. If the database fails, refuses with `unavailable`.

    If the thread's connection turns out to be dead, as after a restart, `work` runs again.
    """
    return _others.submit(work, language)


async def refuse_stalled() -> None:
    """Call it once a second. A database that hangs then costs no more than a short wait."""
    _moves.refuse_if_stalled()
    _others.refuse_if_stalled()


def _run(work: Callable[[], _T]) -> _T:
    kept = connection.connection
    try:
        return work()
    except OUTAGES as error:
        was_dead = getattr(kept, "broken", False)
        connection.close()
        if not was_dead:
            report(error)
            raise unavailable() from None
    return _run(work)


def _settle(answer: asyncio.Future[_T], result: _T, error: Exception | None) -> None:
    if answer.cancelled():
        return
    if error is None:
        answer.set_result(result)
    else:
        answer.set_exception(error)
