"""Starts each worker's timers: the game's, and those for backups, mail and clean-up."""

import asyncio
import contextvars
import logging
import os
import signal

from django.conf import settings

from game import background
from game.runtime.threads import in_thread
from game.runtime.timers import every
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
        *background.tasks(),
        every(5, _stop_if_outdated),
        every(3600, lambda: in_thread(_clean_up)),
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


def _clean_up() -> None:
    files.remove_leftovers(settings.KINGSITE_DATA, scratch=True)
    sending.clean_up()
