"""What each serving process does besides answering: it runs its hub and settles deadlines."""

import asyncio
import contextvars

from game import hub
from game.hub import addresses
from game.hub.threads import in_thread, refuse_stalled
from game.hub.timers import every
from game.live import chores
from game.services.cleanup import clean_up
from game.services.deadlines import settle_due

_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Call it on the event loop, any number of times."""
    if not _tasks:
        for work in (
            hub.local.run(),
            every(1, refuse_stalled),
            every(1, addresses.exchange),
            every(1, lambda: in_thread(settle_due)),
            every(3600, _clean_up),
            every(1, chores.stock_fair_seeds),
            every(1, chores.analyse_games),
        ):
            # A fresh context, or the tasks would keep that of the request that started them.
            _tasks.append(asyncio.create_task(work, context=contextvars.Context()))


async def _clean_up() -> None:
    while await in_thread(clean_up):  # noqa: ASYNC110 - the pause lets moves go first
        await asyncio.sleep(0.1)
