"""What each worker does besides answering: its hub, deadlines, clean-up, backups and mail."""

import asyncio
import contextvars
import logging
import os
import signal
import time
from functools import partial

from django.conf import settings

from game import hub
from game.core.hooks import all_hooks, clean_up
from game.play import downtime
from game.play.deadlines import settle_due
from game.runtime import presence
from game.runtime.conflicts import after_conflicts
from game.runtime.threads import for_heartbeat, in_thread, refuse_stalled
from game.runtime.timers import IDLE_PAUSE, every
from kingsite import files
from kingsite.database import daily, versions
from kingsite.mail import sending

logger = logging.getLogger(__name__)

#: The event loop holds its tasks only weakly.
_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Call it on the event loop. Only the first call does anything."""
    if _tasks:
        return
    timers = [
        hub.local.run(),
        every(1, refuse_stalled),
        every(1, presence.share_addresses),
        every(1, lambda: for_heartbeat(downtime.beat)),
        every(1, _settle_deadlines),
        every(3600, _clean_up),
        *(task for hooks in all_hooks() for task in hooks.background()),
        every(5, _stop_if_outdated),
        *([every(10, daily.back_up_if_due)] if settings.KINGSITE_BACKUPS else []),
        *([every(1, sending.send_due)] if settings.KINGSITE_MAIL else []),
    ]
    # Without a fresh context, the tasks would keep that of the request that started them.
    _tasks.extend(asyncio.create_task(timer, context=contextvars.Context()) for timer in timers)


async def _stop_if_outdated() -> None:
    """A newer version, on this host or another, may migrate the database while this one runs."""
    try:
        await in_thread(versions.refuse_newer)
    except versions.NewerDatabase as error:
        logger.error("Stopping. %s.", error)
        os.kill(settings.KINGSITE_SERVER_PID or os.getpid(), signal.SIGTERM)


async def _settle_deadlines() -> None:
    """Rests after each round for as long as it took, so that moves get SQLite's lock."""
    while True:
        began = time.monotonic()
        if not await in_thread(settle_due):
            return
        await asyncio.sleep(time.monotonic() - began)


async def _clean_up() -> None:
    await in_thread(partial(files.remove_leftovers, settings.KINGSITE_DATA, scratch=True))
    await in_thread(sending.clean_up)
    while await in_thread(partial(after_conflicts, clean_up)):  # noqa: ASYNC110 - no polling
        await asyncio.sleep(IDLE_PAUSE)
