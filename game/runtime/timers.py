"""Work that repeats for as long as the process runs."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from game.refusals import Refusal

logger = logging.getLogger(__name__)
#: Seconds between two pieces of idle work. Moves go first, and a backlog is not worth a core.
IDLE_PAUSE = 0.1


def start_tasks(*works: Coroutine[Any, Any, None]) -> list[asyncio.Task[None]]:
    """The caller keeps the tasks, as the event loop holds them only weakly."""
    # Without a fresh context, the tasks would keep that of the request that started them.
    return [asyncio.create_task(work, context=contextvars.Context()) for work in works]


async def every(seconds: float, work: Callable[[], Awaitable[object]]) -> None:
    """Runs `work` for ever, with a pause between runs. An error does not stop it."""
    while True:
        try:
            await work()
        except Refusal as refusal:
            logger.debug("Will try again: %s", refusal.code)
        except Exception:
            logger.exception("A timer failed.")
        await asyncio.sleep(seconds)
