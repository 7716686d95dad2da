"""Several Daphne workers on one listening socket, and the supervisor that restarts them.

Each worker has two pipes to the supervisor. A thread uses the control pipe to report that the
worker is ready and to send its metrics, and stops the worker if that pipe breaks. The event loop
writes heartbeats into the other pipe, and the supervisor kills a worker that stops sending them.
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

_POLL_INTERVAL = 0.1
#: The least number of seconds between two starts of one worker.
_RESTART_AFTER = 1.0
_STOP_TIMEOUT = 10.0
_METRICS_TIMEOUT = 2.0
_HEARTBEAT_INTERVAL = 1.0
#: A worker counts as hung after this many seconds without a heartbeat.
_HEARTBEAT_TIMEOUT = 60.0
_START_TIMEOUT = 600.0


class _Worker:
    def __init__(self, listener: socket.socket) -> None:
        self.control, theirs = Pipe()
        self.started_at = time.monotonic()
        self._heartbeats, their_heartbeats = os.pipe()
        os.set_blocking(self._heartbeats, False)
        self._has_started = False
        self._silent_polls = 0
        self._killed = False
        inherited = listener.fileno(), theirs.fileno(), their_heartbeats
        options = ["--redis-prefix", settings.KINGSITE_REDIS_PREFIX, "--inherit"]
        # The worker gets a session of its own, so that Ctrl-C reaches only the supervisor.
        self.process = subprocess.Popen(
            [sys.executable, *sys.orig_argv[1:], *options, *map(str, inherited)],
            pass_fds=inherited,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
        )
        theirs.close()
        os.close(their_heartbeats)

    def close(self) -> None:
        self.control.close()
        os.close(self._heartbeats)

    def kill_if_hung(self) -> str | None:
        """Call it once in each poll interval. If it kills the worker, it returns the reason."""
        if self._killed or self.process.poll() is not None:
            return None
        # Counting polls instead of seconds leaves out any time in which the supervisor did not run
        # either, as on a laptop that slept.
        self._silent_polls += 1
        with contextlib.suppress(BlockingIOError):
            if os.read(self._heartbeats, 4096):
                self._has_started, self._silent_polls = True, 0
        limit = _HEARTBEAT_TIMEOUT if self._has_started else _START_TIMEOUT
        if self._silent_polls * _POLL_INTERVAL < limit:
            return None
        self.process.kill()
        self._killed = True
        if self._has_started:
            return f"its event loop has not turned for {limit:g} seconds"
        return f"it has not started within {limit:g} seconds"

    def metrics(self) -> list[Metric]:
        with contextlib.suppress(OSError, EOFError):
            while self.control.poll():
                self.control.recv()
            self.control.send(None)
            if self.control.poll(_METRICS_TIMEOUT):
                return list(self.control.recv())
        return []


class Supervisor:
    def __init__(self, listener: socket.socket, count: int) -> None:
        self._listener = listener
        self._count = count
        self._workers: list[_Worker] = []
        self._control_lock = threading.Lock()
        self._stopping = False

    def run(self, *, on_ready: Callable[[], None]) -> None:
        """Keeps the workers running until SIGINT or SIGTERM."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._ask_to_stop)
        try:
            with self._control_lock:
                self._workers.extend(_Worker(self._listener) for _ in range(self._count))
                self._wait_until_ready()
            if not self._stopping:
                on_ready()
            while not self._stopping:
                self._kill_hung_workers()
                self._replace_dead_workers()
                time.sleep(_POLL_INTERVAL)
        finally:
            self._stop()

    def collect(self) -> Iterator[Metric]:
        """For Prometheus: the metrics of all workers, told apart by the label `worker`."""
        merged: dict[str, Metric] = {}
        with self._control_lock:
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
            while not worker.control.poll(_POLL_INTERVAL):
                if self._stopping:
                    return
                self._kill_hung_workers()
            try:
                worker.control.recv()
            except EOFError:
                if not self._stopping:
                    raise CommandError("a worker could not start") from None

    def _kill_hung_workers(self) -> None:
        for number, worker in enumerate(self._workers, 1):
            if why := worker.kill_if_hung():
                logger.error("Killed worker %s (process %s): %s.", number, worker.process.pid, why)

    def _replace_dead_workers(self) -> None:
        for index, old in enumerate(self._workers):
            status = old.process.poll()
            if status is not None and time.monotonic() - old.started_at > _RESTART_AFTER:
                how = signal.strsignal(-status) if status < 0 else f"status {status}"
                logger.warning("Worker %s ended (%s). Starting another.", index + 1, how)
                with self._control_lock:
                    old.close()
                    self._workers[index] = _Worker(self._listener)

    def _stop(self) -> None:
        self._listener.close()
        for worker in self._workers:
            worker.process.terminate()
        deadline = time.monotonic() + _STOP_TIMEOUT
        for worker in self._workers:
            with contextlib.suppress(subprocess.TimeoutExpired):
                worker.process.wait(max(0, deadline - time.monotonic()))
            worker.process.kill()
            worker.process.wait()


def inherit(
    listener_fd: int, control_fd: int, heartbeat_fd: int
) -> tuple[socket.socket, Callable[[], None]]:
    """Returns a worker's listening socket, and a function to call once it is serving."""
    for descriptor in (listener_fd, control_fd, heartbeat_fd):
        os.set_inheritable(descriptor, False)
    os.set_blocking(heartbeat_fd, False)
    control = Connection(control_fd)

    def report() -> None:
        _send_heartbeat(heartbeat_fd)
        threading.Thread(target=_answer_supervisor, args=[control], daemon=True).start()

    return socket.socket(fileno=listener_fd), report


def _send_heartbeat(heartbeat_fd: int) -> None:
    # The pipe is full while the supervisor is suspended, and broken once it has ended.
    with contextlib.suppress(OSError):
        os.write(heartbeat_fd, b".")
    asyncio.get_event_loop().call_later(_HEARTBEAT_INTERVAL, _send_heartbeat, heartbeat_fd)


def _answer_supervisor(control: Connection) -> None:
    with contextlib.suppress(OSError, EOFError):
        control.send([])
        while True:
            control.recv()
            control.send(list(REGISTRY.collect()))
    os.kill(os.getpid(), signal.SIGTERM)
    # The supervisor has ended, so a worker that hangs must end itself.
    time.sleep(_STOP_TIMEOUT)
    os._exit(1)
