"""Runs database work for the event loop, on threads that keep their connections.

Moves have threads of their own, so that neither a slow query nor a connecting crowd delays them.
Only one thread's Python runs at a time, so the other threads also pause while a move is under way.
"""

import asyncio
import contextlib
import threading
from collections.abc import Callable, Iterator
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeAlias, TypeVar

from django.db import connection, transaction
from django.utils import translation

from game.refusals import unavailable
from game.runtime.outages import is_outage, report

_T = TypeVar("_T")
_Outcome: TypeAlias = tuple[Any, Exception | None]

#: Queued work is refused after this many checks in which no thread has taken any.
_STALLED_AFTER = 4
#: Seconds for which a query waits for the moves that are under way. With a tenth of this, pages go
#: on at nearly full speed on an overloaded worker, and moves wait at least twice as long.
_LONGEST_PAUSE = 0.2


class _Job(NamedTuple):
    work: Callable[[], Any]
    language: str
    answer: asyncio.Future[Any]


class _Pool:
    """A queue and its threads. They are daemons, so a query that hangs cannot block a shutdown."""

    def __init__(self, name: str, size: int, *, batch: int = 1) -> None:
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        self._batch = batch
        self._unstarted = [
            threading.Thread(target=self._work, name=name, daemon=True) for _ in range(size)
        ]
        self._stalled_for = 0
        self._unanswered: set[asyncio.Future[Any]] = set()
        self.idle = threading.Event()
        self.idle.set()

    def submit(self, work: Callable[[], _T], language: str = "en") -> asyncio.Future[_T]:
        """Runs `work` with `language` active. If the database fails, refuses with `unavailable`.

        If the thread's connection turns out to be dead, as after a restart, `work` runs again.
        """
        while self._unstarted:
            self._unstarted.pop().start()
        answer: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        self._unanswered.add(answer)
        self.idle.clear()
        answer.add_done_callback(self._note_answer)
        self._jobs.put(_Job(work, language, answer))
        return answer

    def _note_answer(self, answer: asyncio.Future[Any]) -> None:
        self._unanswered.discard(answer)
        if not self._unanswered:
            self.idle.set()

    def refuse_if_stalled(self) -> None:
        self._stalled_for = 0 if self._jobs.empty() else self._stalled_for + 1
        if self._stalled_for >= _STALLED_AFTER:
            report("it does not answer")
            with contextlib.suppress(Empty):
                while True:
                    _refuse(self._jobs.get_nowait())

    def _work(self) -> None:
        while True:
            jobs = [self._jobs.get()]
            with contextlib.suppress(Empty):
                while len(jobs) < self._batch:
                    jobs.append(self._jobs.get_nowait())
            self._stalled_for = 0
            if jobs := [job for job in jobs if not job.answer.cancelled()]:
                on_loop(jobs[0].answer.get_loop(), partial(_deliver_all, jobs, _run_batch(jobs)))


# SQLite allows one writer at a time, so it gets one thread, and moves that wait together share a
# commit. On PostgreSQL, a shared transaction would make moves wait for each other's locks.
_size, _batch = (1, 16) if connection.vendor == "sqlite" else (3, 1)
_moves = _Pool("moves", _size, batch=_batch)
_others = _Pool("database", 3)

for_move = _moves.submit
#: Hints and mail have threads of their own, because they wait for the advisor or the mail server.
for_hint = _Pool("hints", 2).submit
for_mail = _Pool("mail", 1).submit
#: The heartbeat waits behind no slow work, or a busy site would look like one that is down. On
#: SQLite it queues with the moves, as they could keep any other thread from ever getting the lock.
for_heartbeat = for_move if connection.vendor == "sqlite" else _Pool("heartbeat", 1).submit


def on_loop(loop: asyncio.AbstractEventLoop, call: Callable[[], None]) -> None:
    with contextlib.suppress(RuntimeError):  # The loop has been closed.
        loop.call_soon_threadsafe(call)


def in_thread(work: Callable[[], _T], language: str = "en") -> asyncio.Future[_T]:
    return _others.submit(giving_way()(work), language)


@contextlib.contextmanager
def giving_way() -> Iterator[None]:
    """Within it, this thread lets the moves that are under way finish before each of its queries.

    A move hands over to other threads dozens of times, and would wait for this one at each.
    """
    with connection.execute_wrapper(_execute_after_moves):
        yield


def _execute_after_moves(execute: Callable[..., _T], *arguments: Any) -> _T:
    # A transaction may hold a lock that the moves are waiting for.
    if not connection.in_atomic_block:
        _moves.idle.wait(_LONGEST_PAUSE)
    return execute(*arguments)


async def refuse_stalled() -> None:
    """Refuses queued work while the database hangs. Call it once a second."""
    _moves.refuse_if_stalled()
    _others.refuse_if_stalled()


def _run_batch(jobs: list[_Job]) -> list[_Outcome]:
    kept = connection.connection
    try:
        with transaction.atomic() if len(jobs) > 1 else contextlib.nullcontext():
            return [_attempt(job) for job in jobs]
    except Exception as error:
        if is_outage(error):
            was_dead = getattr(kept, "broken", False)
            with contextlib.suppress(Exception):  # Nothing may end this thread.
                connection.close()
            if was_dead:
                return _run_batch(jobs)
            report(error)
        return [(None, error)] * len(jobs)


def _attempt(job: _Job) -> _Outcome:
    """An ordinary error fails only this job, but an outage fails its whole batch."""
    translation.activate(job.language)
    try:
        return job.work(), None
    except Exception as error:
        if is_outage(error):
            raise
        return None, error


def _deliver_all(jobs: list[_Job], outcomes: list[_Outcome]) -> None:
    for job, outcome in zip(jobs, outcomes, strict=True):
        _deliver(job, *outcome)


def _deliver(job: _Job, result: Any, error: Exception | None) -> None:
    if job.answer.cancelled():
        return
    if error is None:
        job.answer.set_result(result)
    elif is_outage(error):
        _refuse(job)
    else:
        job.answer.set_exception(error)


def _refuse(job: _Job) -> None:
    with translation.override(job.language):
        _deliver(job, None, unavailable())
