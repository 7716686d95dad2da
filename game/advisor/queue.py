"""Which job runs next, how many may wait, and which answers are remembered."""

import logging
import threading
from collections import OrderedDict, deque
from collections.abc import Callable
from concurrent.futures import Future
from enum import Enum
from typing import Any, TypeAlias, TypeVar, TypeVarTuple

from game.advisor.process import AdvisorFailed, Process

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")
#: A function and its arguments.
_Job: TypeAlias = tuple[Callable[..., Any], tuple[Any, ...]]
logger = logging.getLogger(__name__)


class Busy(Exception):
    """The queue for that priority is full."""


class Priority(Enum):
    """Highest first. Each value says how many jobs may wait, and how many answers are cached."""

    #: A player is waiting to play on, as for a hint or a fair deal.
    PLAY = (64, 0)
    #: Spectators' odds.
    WATCH = (64, 1024)
    #: Analyses and solutions.
    STUDY = (32, 256)
    #: Work that nobody is waiting for.
    BACKGROUND = (4, 0)

    def __init__(self, waiting: int, kept: int) -> None:
        self.waiting = waiting
        self.kept = kept


class JobQueue:
    """Each queue has a process of its own."""

    def __init__(self, name: str = "advisor") -> None:
        self._name = name
        self._changed = threading.Condition()
        self._waiting = {priority: deque[tuple[_Job, Future[Any]]]() for priority in Priority}
        self._kept = {priority: OrderedDict[_Job, Future[Any]]() for priority in Priority}
        self._thread: threading.Thread | None = None

    def submit(
        self, priority: Priority, function: Callable[[*_Arguments], _T], *arguments: *_Arguments
    ) -> Future[_T]:
        """Queues a call of a pure function with hashable arguments, or raises `Busy`."""
        job, kept = (function, arguments), self._kept[priority]
        with self._changed:
            known = kept.get(job)
            if known and not (known.done() and known.exception()):
                kept.move_to_end(job)
                return known
            if len(self._waiting[priority]) >= priority.waiting:
                raise Busy
            future = kept[job] = Future()
            # Several callers may share this future, so none of them may cancel it.
            future.set_running_or_notify_cancel()
            if len(kept) > priority.kept:
                kept.popitem(last=False)
            self._waiting[priority].append((job, future))
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name=self._name, daemon=True)
                self._thread.start()
            self._changed.notify()
        return future

    def _serve(self) -> None:
        process = Process()
        while True:
            with self._changed:
                self._changed.wait_for(lambda: any(self._waiting.values()))
                job, future = next(filter(None, self._waiting.values())).popleft()
            try:
                future.set_result(process.run(*job))
            except Exception as error:
                logger.exception("The %s failed.", self._name)
                future.set_exception(AdvisorFailed(error))
