"""Which job runs next, how many may wait, and which answers are remembered."""

import logging
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from enum import Enum
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from game.worker.process import Process, WorkerFailed

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")
logger = logging.getLogger(__name__)


class Busy(Exception):
    """As many jobs are waiting in that lane as may."""


class Lane(Enum):
    """In the order in which they are served: how many jobs may wait, and answers are kept."""

    #: Someone cannot play on without it: a hint, a fair seed when none is in stock.
    PLAY = (64, 0)
    #: Spectators' odds.
    WATCH = (64, 1024)
    #: Analyses and solutions.
    STUDY = (32, 256)
    #: What nobody is waiting for.
    CHORE = (4, 0)

    def __init__(self, waiting: int, kept: int) -> None:
        self.waiting = waiting
        self.kept = kept


class _Job(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]


class Worker:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: dict[Lane, deque[tuple[_Job, Future[Any]]]] = {
            lane: deque() for lane in Lane
        }
        self._kept: dict[Lane, OrderedDict[Hashable, Future[Any]]] = {
            lane: OrderedDict() for lane in Lane
        }
        self._thread: threading.Thread | None = None

    def ask(
        self, lane: Lane, function: Callable[[*_Arguments], _T], *arguments: *_Arguments
    ) -> Future[_T]:
        """Has the worker call a pure function with hashable arguments. Raises `Busy` at once."""
        job, kept = _Job(function, arguments), self._kept[lane]
        with self._changed:
            known = kept.get(job)
            if known and not (known.done() and known.exception()):
                kept.move_to_end(job)
                return known
            if len(self._waiting[lane]) >= lane.waiting:
                raise Busy
            future = kept[job] = Future()
            # Others may share it, so no asker who gives up can cancel it.
            future.set_running_or_notify_cancel()
            if len(kept) > lane.kept:
                kept.popitem(last=False)
            self._waiting[lane].append((job, future))
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name="worker", daemon=True)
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
                logger.exception("The worker failed.")
                future.set_exception(WorkerFailed(error))
