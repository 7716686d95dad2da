"""Waiting for the worker, on a request's own thread."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from django.db import connection
from django.utils.translation import gettext as _

from game import refusals, worker
from game.refusals import Code, Refusal
from game.worker import Lane

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")


def think(lane: Lane, job: Callable[[*_Arguments], _T], *arguments: *_Arguments) -> _T:
    """The worker's answer. Refuses with `too_fast` if too many are waiting for one."""
    try:
        answer = worker.local.ask(lane, job, *arguments)
        if not answer.done():
            _release_connection()
        return answer.result()
    except worker.Busy:
        raise refusals.too_fast() from None
    except worker.WorkerFailed:
        message = _("The advisor is not available just now. Try again soon.")
        raise Refusal(Code.UNAVAILABLE, message) from None


def _release_connection() -> None:
    """Before a wait: PostgreSQL's pool is small, and others may need it meanwhile."""
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()


class Turnstile:
    """Lets callers through at a steady pace.

    The worker cannot take the request itself off this process, and even a remembered answer or a
    refusal costs as much as a move. So whoever asks without pause is made to pause.
    """

    def __init__(self, *, per_second: float, waiting: int) -> None:
        self._step = 1 / per_second
        self._longest = waiting * self._step
        self._next = 0.0
        self._lock = threading.Lock()

    def enter(self) -> None:
        """Waits for the caller's turn, or refuses with `too_fast` after the longest such wait."""
        with self._lock:
            now = time.monotonic()
            wait = max(0.0, self._next - now)
            if wait <= self._longest:
                self._next = now + wait + self._step
        if wait:
            _release_connection()
            time.sleep(min(wait, self._longest))
        if wait > self._longest:
            raise refusals.too_fast()
