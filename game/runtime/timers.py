"""Work that repeats for as long as the process runs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from game.refusals import Refusal

logger = logging.getLogger(__name__)
#: Seconds between two pieces of idle work. Moves go first, and a backlog is not worth a core.
IDLE_PAUSE = 0.1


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
