"""HTTP requests take turns, and moves get in between.

A process runs one thread's Python at a time. So requests that run side by side are done no sooner,
but a move then has to get past all of them at each of its steps.
"""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextvars import ContextVar
from functools import partial

from django.db import connection

from game.runtime import threads

#: Seconds in the line, beyond which newcomers are turned away.
_LONGEST_WAIT = 10.0
#: Seconds after which a request is taken to be stuck, and the next one goes ahead.
_LONGEST_TURN = 0.25
#: Seconds for which a request lets moves go first. They may never let up.
_COURTESY = 0.05

_turn = asyncio.Lock()
#: When each of those who wait has arrived.
_line: deque[float] = deque()
_pass_on: ContextVar[Callable[[], None]] = ContextVar("pass_on", default=lambda: None)


def is_overrun() -> bool:
    return bool(_line) and time.monotonic() - _line[0] > _LONGEST_WAIT


@contextlib.asynccontextmanager
async def turn() -> AsyncIterator[None]:
    _line.append(arrived := time.monotonic())
    try:
        await _turn.acquire()
    finally:
        _line.remove(arrived)
    loop = asyncio.get_running_loop()

    def pass_on() -> None:
        if not timer.cancelled():
            timer.cancel()
            _turn.release()

    timer = loop.call_later(_LONGEST_TURN, pass_on)
    _pass_on.set(partial(threads.on_loop, loop, pass_on))
    try:
        await threads.lull(at_most=_COURTESY)
        yield
    finally:
        pass_on()


def end_turn_early() -> None:
    """Call it before a long wait. It gives up a request's turn, and its pooled connection."""
    _pass_on.get()()
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
