"""The daily backup. Every worker checks whether one is due, and only one of them makes it."""

import asyncio
import contextlib
import logging
import os
import socket
import sys
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from game.runtime.threads import in_thread
from kingsite.database import automatic, backups
from kingsite.models import DailyBackup

logger = logging.getLogger(__name__)

_DAY = timedelta(days=1)
#: The wait after a backup that failed, or that was started and never ended.
_RETRY_AFTER = timedelta(minutes=15)
_NICENESS = 10


async def back_up_if_due() -> None:
    if not await in_thread(_claim):
        return
    try:
        failure = await _write(await in_thread(partial(automatic.prepare, automatic.Kind.DAILY)))
    except OSError as error:
        failure = f"cannot use {settings.KINGSITE_BACKUPS}: {error.strerror}"
    if failure:
        logger.error("The daily backup failed, and will be tried again: %s", failure)
    await in_thread(partial(_record, failure))


def _claim() -> bool:
    """Whether this process is to make a backup now. If none is due, old ones are deleted."""
    last = DailyBackup.objects.get_or_create(pk=1)[0]
    is_from_elsewhere = last.place != _place() and _is_within(_DAY, last.made_at)
    here = automatic.own(automatic.Kind.DAILY)
    if is_from_elsewhere or any(_is_within(_DAY, backup.made_at) for backup in here):
        # If the folder cannot be changed, the next backup fails and says so.
        with contextlib.suppress(OSError):
            automatic.prune()
        return False
    is_new_and_empty = not (last.made_at or backups.has_players())
    if is_new_and_empty or _is_within(_RETRY_AFTER, last.started_at):
        return False
    unchanged = DailyBackup.objects.filter(started_at=last.started_at, made_at=last.made_at)
    return bool(unchanged.update(started_at=timezone.now()))


async def _write(path: Path) -> str:
    """Runs `kingsite backup` at a low priority, so that no move waits. Returns any error."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "kingsite", "backup", "--force", path),
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.PIPE,
        # It must import the same code as this process.
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
    )
    with contextlib.suppress(OSError):
        os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
    lines = (await process.communicate())[1].decode(errors="replace").splitlines()
    if process.returncode == 0:
        return ""
    return lines[-1].removeprefix("CommandError: ") if lines else "its process was killed"


def _record(failure: str) -> None:
    if failure:
        DailyBackup.objects.update(failure=failure)
    else:
        DailyBackup.objects.update(
            failure="", started_at=None, made_at=timezone.now(), place=_place()
        )


def _place() -> str:
    return f"{settings.KINGSITE_BACKUPS} on {socket.gethostname()}"


def _is_within(span: timedelta, time: datetime | None) -> bool:
    """A time from a clock that was far ahead does not count."""
    return time is not None and abs(timezone.now() - time) < span
