"""The pipe to the advisor's process."""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

import psutil

#: Seconds of CPU time after which a job counts as endless. The longest take about one.
_CPU_LIMIT = 20.0
#: A process that has a job, and neither works nor waits its turn for this many seconds, is frozen.
_FROZEN_AFTER = 1.5
_WAITS_ITS_TURN = {psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP}


class AdvisorFailed(Exception):
    """A job raised an error, or the process died twice while running it."""


class Process:
    """Runs one job at a time, for one thread. A process that died is replaced."""

    def __init__(self) -> None:
        self._child: psutil.Popen | None = None
        #: The job that is running.
        self._request: bytes | None = None

    def run(self, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        request = pickle.dumps((job, arguments))
        for _ in range(2):
            try:
                succeeded, answer = self._exchange(request)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()
                continue
            if succeeded:
                return answer
            raise AdvisorFailed(answer)
        raise AdvisorFailed(f"The advisor's process ended during {job.__name__}.")

    def stop(self) -> None:
        child, self._child = self._child, None
        if child:
            with contextlib.suppress(OSError, psutil.Error), child:
                child.kill()
            child.wait()

    def _exchange(self, request: bytes) -> Any:
        if (child := self._child) is None:
            child = self._child = _spawn()
            threading.Thread(target=self._watch, args=[child], daemon=True).start()
        self._request = request
        try:
            child.stdin.write(request)
            child.stdin.flush()
            return pickle.load(child.stdout)
        finally:
            self._request = None

    def _watch(self, child: psutil.Popen) -> None:
        """Kills a process that is frozen or in an endless job, which ends the wait for its answer.

        On a busy machine its low priority gets it next to no CPU time. That is no fault of its own,
        and a new process would fare worse.
        """
        watched, used, used_at_start, worked_at = None, 0.0, 0.0, 0.0
        with contextlib.suppress(psutil.Error):
            while self._child is child:
                time.sleep(_FROZEN_AFTER / 6)
                now, request, times = time.monotonic(), self._request, child.cpu_times()
                before, used = used, times.user + times.system
                if request is None or request is not watched:
                    watched, used_at_start, worked_at = request, used, now
                elif used != before or child.status() in _WAITS_ITS_TURN:
                    worked_at = now
                if now - worked_at > _FROZEN_AFTER or used - used_at_start > _CPU_LIMIT:
                    child.kill()


def _spawn() -> psutil.Popen:
    # It must import the same code as this process, and its matrices are too small for threads.
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = [sys.executable, "-P", "-m", __package__]
    return psutil.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
