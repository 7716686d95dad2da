"""Asks the advisor, from a thread or from the event loop."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from django.utils.translation import gettext as _

from game import refusals
from game.advisor.process import AdvisorFailed
from game.advisor.queue import Busy, JobQueue, Priority
from game.refusals import Code, Refusal
from game.runtime.request_queue import end_turn_early

_T = TypeVar("_T")
_Args = TypeVarTuple("_Args")

#: A player who needs the answer to play on waits for this many seconds at most.
_LONGEST_WAIT = 8.0

_queue = JobQueue()


def ask(priority: Priority, job: Callable[[*_Args], _T], *arguments: *_Args) -> _T:
    """Waits for the answer. Refuses with `too_fast` if too many are waiting for one."""
    try:
        answer = _queue.submit(priority, job, *arguments)
        if not answer.done():
            end_turn_early()
        return answer.result(_LONGEST_WAIT if priority is Priority.PLAY else None)
    except Busy:
        raise refusals.too_fast() from None
    except (AdvisorFailed, TimeoutError):
        message = _("The advisor is not available just now. Try again soon.")
        raise Refusal(Code.UNAVAILABLE, message) from None


async def ask_async(priority: Priority, job: Callable[[*_Args], _T], *arguments: *_Args) -> _T:
    """For background work. It raises `Busy` or `AdvisorFailed` instead of a refusal."""
    return await asyncio.wrap_future(_queue.submit(priority, job, *arguments))
