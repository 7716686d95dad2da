"""HTTP requests run one at a time, and each lets the moves that are under way go first.

Without this queue, a burst of page views holds up every move for seconds (the benchmark `burst`).
"""

import asyncio
import contextlib
import re
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextvars import ContextVar
from functools import partial

from django.db import connection
from django.http import HttpRequest, HttpResponseBase

from game.runtime import threads

#: New requests are refused once the oldest one has waited for this many seconds.
_LONGEST_WAIT = 10.0
#: Seconds after which a request is taken to be stuck, and the next one goes ahead.
_LONGEST_TURN = 0.25
#: Moves wait behind no page, and a busy site must not look dead to a health check.
URGENT_PATHS = re.compile(r"/api/v1/games/[^/]+/actions|/healthz")

_Handler = Callable[[HttpRequest], HttpResponseBase]

_turn = asyncio.Lock()
#: The times at which the waiting requests arrived.
_arrivals: deque[float] = deque()
_end_turn: ContextVar[Callable[[], None]] = ContextVar("end_turn", default=lambda: None)


def is_overloaded() -> bool:
    return bool(_arrivals) and time.monotonic() - _arrivals[0] > _LONGEST_WAIT


@contextlib.asynccontextmanager
async def turn() -> AsyncIterator[None]:
    _arrivals.append(arrived := time.monotonic())
    try:
        await _turn.acquire()
    finally:
        _arrivals.remove(arrived)
    loop = asyncio.get_running_loop()

    def end_turn() -> None:
        if not timer.cancelled():
            timer.cancel()
            _turn.release()

    timer = loop.call_later(_LONGEST_TURN, end_turn)
    _end_turn.set(partial(threads.on_loop, loop, end_turn))
    try:
        yield
    finally:
        end_turn()


def moves_first(get_response: _Handler) -> _Handler:
    """Middleware that makes a request give way to moves, unless it is urgent itself."""
    giving_way = threads.giving_way()(get_response)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return (get_response if URGENT_PATHS.fullmatch(request.path) else giving_way)(request)

    return middleware


def end_turn_early() -> None:
    """Call this before a long wait. It lets the next request start, and frees a connection."""
    _end_turn.get()()
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
