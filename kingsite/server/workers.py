"""Several Daphne processes on one listening socket, and the process that looks after them.

Each worker has a lifeline to the supervisor. Over it the worker says that it is ready, and
hands over its metrics. When the line breaks, for whatever reason, the worker stops.

A thread holds the lifeline, so an answer says nothing about the event loop. The loop itself
beats a pulse into a pipe of its own, and a worker whose pulse stays away is killed.
"""

import asyncio
import contextlib
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection, Pipe

from django.conf import settings
from django.core.management import CommandError
from prometheus_client import REGISTRY, Metric

logger = logging.getLogger(__name__)

_LOOK_EVERY = 0.1
#: Seconds between two starts of one worker, so that a broken one does not spin.
_RESTART_AFTER = 1.0
_TIME_TO_STOP = 10.0
_TIME_TO_ANSWER = 2.0
_BEAT_EVERY = 1.0
#: Seconds without a beat after which a worker counts as hung, and the same before its first.
_TIME_TO_BEAT = 60.0
_TIME_TO_START = 600.0


class _Worker:
    def __init__(self, listener: socket.socket) -> None:
        self.lifeline, theirs = Pipe()
        self.started_at = time.monotonic()
        self._pulse, heart = os.pipe()
        os.set_blocking(self._pulse, False)
        self._has_beaten = False
        self._silent_looks = 0
        self._killed = False
        inherited = listener.fileno(), theirs.fileno(), heart
        told = ["--redis-prefix", settings.KINGSITE_REDIS_PREFIX, "--inherit", *map(str, inherited)]
        # In a session of its own, so that Ctrl-C reaches only the supervisor.
        self.process = subprocess.Popen(
            [sys.executable, *sys.orig_argv[1:], *told],
            pass_fds=inherited,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
        )
        theirs.close()
        os.close(heart)

    def close(self) -> None:
        self.lifeline.close()
        os.close(self._pulse)

    def kill_if_hung(self) -> str | None:
        """Call it once a look. Says why, if it has killed the worker."""
        if self._killed or self.process.poll() is not None:
            return None
        # Looks are counted, not the clock: time in which the supervisor did not run either,
        # as on a laptop that slept, is not held against the worker.
        self._silent_looks += 1
        with contextlib.suppress(BlockingIOError):
            if os.read(self._pulse, 4096):
                self._has_beaten, self._silent_looks = True, 0
        limit = _TIME_TO_BEAT if self._has_beaten else _TIME_TO_START
        if self._silent_looks * _LOOK_EVERY < limit:
            return None
        self.process.kill()
        self._killed = True
        if self._has_beaten:
            return f"its event loop has not turned for {limit:g} seconds"
        return f"it has not started within {limit:g} seconds"

    def metrics(self) -> list[Metric]:
        with contextlib.suppress(OSError, EOFError):
            while self.lifeline.poll():
                self.lifeline.recv()
            self.lifeline.send(None)
            if self.lifeline.poll(_TIME_TO_ANSWER):
                return list(self.lifeline.recv())
        return []


class Supervisor:
    def __init__(self, listener: socket.socket, count: int) -> None:
        self._listener = listener
        self._count = count
        self._workers: list[_Worker] = []
        self._lifelines = threading.Lock()
        self._stopping = False

    def run(self, *, on_ready: Callable[[], None]) -> None:
        """Keeps the workers running until SIGINT or SIGTERM."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._ask_to_stop)
        try:
            with self._lifelines:
                self._workers.extend(_Worker(self._listener) for _ in range(self._count))
                self._wait_until_ready()
            if not self._stopping:
                on_ready()
            while not self._stopping:
                self._kill_the_hung()
                self._replace_the_dead()
                time.sleep(_LOOK_EVERY)
        finally:
            self._stop()

    def collect(self) -> Iterator[Metric]:
        """For Prometheus: the metrics of all workers, told apart by the label `worker`."""
        merged: dict[str, Metric] = {}
        with self._lifelines:
            for number, worker in enumerate(self._workers, 1):
                for metric in worker.metrics():
                    for sample in metric.samples:
                        sample.labels["worker"] = str(number)
                    if merged.setdefault(metric.name, metric) is not metric:
                        merged[metric.name].samples += metric.samples
        return iter(merged.values())

    def _ask_to_stop(self, *_: object) -> None:
        self._stopping = True

    def _wait_until_ready(self) -> None:
        for worker in self._workers:
            while not worker.lifeline.poll(_LOOK_EVERY):
                if self._stopping:
                    return
                self._kill_the_hung()
            try:
                worker.lifeline.recv()
            except EOFError:
                if not self._stopping:
                    raise CommandError("a worker could not start") from None

    def _kill_the_hung(self) -> None:
        for number, worker in enumerate(self._workers, 1):
            if why := worker.kill_if_hung():
                logger.error("Killed worker %s (process %s): %s.", number, worker.process.pid, why)

    def _replace_the_dead(self) -> None:
        for index, old in enumerate(self._workers):
            status = old.process.poll()
            if status is not None and time.monotonic() - old.started_at > _RESTART_AFTER:
                how = signal.strsignal(-status) if status < 0 else f"status {status}"
                logger.warning("Worker %s ended (%s). Starting another.", index + 1, how)
                with self._lifelines:
                    old.close()
                    self._workers[index] = _Worker(self._listener)

    def _stop(self) -> None:
        self._listener.close()
        for worker in self._workers:
            worker.process.terminate()
        deadline = time.monotonic() + _TIME_TO_STOP
        for worker in self._workers:
            with contextlib.suppress(subprocess.TimeoutExpired):
                worker.process.wait(max(0, deadline - time.monotonic()))
            worker.process.kill()
            worker.process.wait()


def inherit(
    listener_fd: int, lifeline_fd: int, heart_fd: int
) -> tuple[socket.socket, Callable[[], None]]:
    """In a worker: the listening socket, and what the loop's thread calls once it is served."""
    for descriptor in (listener_fd, lifeline_fd, heart_fd):
        os.set_inheritable(descriptor, False)
    os.set_blocking(heart_fd, False)
    lifeline = Connection(lifeline_fd)

    def report() -> None:
        _beat(heart_fd)
        threading.Thread(target=_hold, args=[lifeline], daemon=True).start()

    return socket.socket(fileno=listener_fd), report


def _beat(heart_fd: int) -> None:
    # The pipe is full while the supervisor is held still, and broken once it is gone.
    with contextlib.suppress(OSError):
        os.write(heart_fd, b".")
    asyncio.get_event_loop().call_later(_BEAT_EVERY, _beat, heart_fd)


def _hold(lifeline: Connection) -> None:
    with contextlib.suppress(OSError, EOFError):
        lifeline.send([])
        while True:
            lifeline.recv()
            lifeline.send(list(REGISTRY.collect()))
    os.kill(os.getpid(), signal.SIGTERM)
    # Nobody is left to kill a worker that hangs.
    time.sleep(_TIME_TO_STOP)
    os._exit(1)
