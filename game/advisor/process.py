"""The pipe to the advisor's process."""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any

#: Seconds after which a job counts as hung. The longest take a fraction of one.
PATIENCE = 20.0


class AdvisorFailed(Exception):
    """A job raised an error, or the process died over it twice."""


class Process:
    """Runs one job at a time, for one thread. A process that died is replaced."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None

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
            with contextlib.suppress(OSError), child:
                child.kill()
            child.wait()

    def _exchange(self, request: bytes) -> Any:
        child = self._child = self._child or _spawn()
        assert child.stdin is not None
        assert child.stdout is not None
        watchdog = threading.Timer(PATIENCE, child.kill)
        watchdog.start()
        try:
            child.stdin.write(request)
            child.stdin.flush()
            return pickle.load(child.stdout)
        finally:
            watchdog.cancel()


def _spawn() -> subprocess.Popen[bytes]:
    # It must import the same code as this process, and its matrices are too small for threads.
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(sys.path),
        "OPENBLAS_NUM_THREADS": "1",
    }
    command = [sys.executable, "-P", "-m", __package__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
