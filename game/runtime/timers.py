"""Work that repeats for as long as the process runs."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from game.refusals import Refusal

logger = logging.getLogger(__name__)


async def every(seconds: float, work: Callable[[], Awaitable[object]]) -> None:
    """Runs `work` again and again with a pause between, whatever goes wrong in one round."""
    while True:
        try:
            await work()
        except Refusal as refusal:
            logger.debug("Will try again: %s", refusal.code)
        except Exception:
            logger.exception("A timer failed.")
        await asyncio.sleep(seconds)
