"""What each serving process does besides answering: its hub, deadlines and idle work."""

import asyncio
import time
from collections.abc import Coroutine
from functools import partial
from typing import Any

from game import hub
from game.core.hooks import all_hooks, clean_up
from game.play import downtime
from game.play.deadlines import settle_due
from game.runtime import addresses
from game.runtime.conflicts import after_conflicts
from game.runtime.threads import for_heartbeat, in_thread, refuse_stalled
from game.runtime.timers import IDLE_PAUSE, every


def tasks() -> list[Coroutine[Any, Any, None]]:
    return [
        hub.local.run(),
        every(1, refuse_stalled),
        every(1, addresses.exchange),
        every(1, lambda: for_heartbeat(downtime.beat)),
        every(1, _settle_deadlines),
        every(3600, _clean_up),
        *(task for hooks in all_hooks() for task in hooks.background()),
    ]


async def _settle_deadlines() -> None:
    """Rests after each round for as long as it took, so that moves get SQLite's lock."""
    while True:
        began = time.monotonic()
        if not await in_thread(settle_due):
            return
        await asyncio.sleep(time.monotonic() - began)


async def _clean_up() -> None:
    while await in_thread(partial(after_conflicts, clean_up)):  # noqa: ASYNC110 - no polling
        await asyncio.sleep(IDLE_PAUSE)
