"""Servers under measurement, each in a process of its own on loopback."""

import contextlib
import multiprocessing
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import ParamSpec, TypeVar

import psutil

from tests.support.programs import Postgres, Redis, free_port, plain_environment, wait_for

ROOT = Path(__file__).parents[2]
_P = ParamSpec("_P")
_T = TypeVar("_T")


class Server:
    """`command` is run with the port as its last argument."""

    def __init__(self, command: Sequence[str | Path], env: dict[str, str] | None = None) -> None:
        self.port: int = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = plain_environment(**env or {})
        self.process = psutil.Popen(
            [*map(str, command), str(self.port)], env=self.env, cwd=ROOT, stdout=subprocess.DEVNULL
        )
        try:
            wait_for(self._answers, seconds=120, what=command)
        except BaseException:
            self.close()
            raise

    def cpu_seconds(self) -> float:
        return cpu_seconds(self.process.pid)

    def cpu_seconds_in_all(self) -> float:
        """With its workers and advisors, and with threads that have ended."""
        family = [self.process, *self.process.children(recursive=True)]
        return float(sum(sum(each.cpu_times()[:2]) for each in family))

    def memory(self) -> int:
        """Resident bytes."""
        return int(self.process.memory_info().rss)

    def close(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(10)
        except psutil.TimeoutExpired:
            self.process.kill()

    def call(self, function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """Runs a module-level function in a new process, with Django set up for this server."""
        spawn = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(1, spawn, _set_up_django, (self.env,)) as pool:
            return pool.submit(function, *args, **kwargs).result()

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError("the server has exited")
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)) as s:
            s.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
            return bool(s.recv(1))
        return False


def cpu_seconds(pid: int) -> float:
    """User and system time of a process's threads."""
    threads = list(Path(f"/proc/{pid}/task").glob("*/schedstat"))
    if not threads:
        return float(sum(psutil.Process(pid).cpu_times()[:2]))
    nanoseconds = 0  # Linux has them, where the portable figure counts in steps of 10 ms.
    for thread in threads:
        with contextlib.suppress(OSError):
            nanoseconds += int(thread.read_text().split()[0])
    return nanoseconds / 1e9


def _set_up_django(env: dict[str, str]) -> None:
    import django

    os.environ.clear()
    os.environ.update(env, DJANGO_SETTINGS_MODULE="kingsite.settings")
    django.setup()


@contextlib.contextmanager
def kingsite(
    *arguments: str, postgres: bool = False, without: str = "", **env: str
) -> Iterator[Server]:
    """The real site with new data and no rate limits: on SQLite, or on PostgreSQL with Redis."""
    with contextlib.ExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory(prefix="kingsite-bench-"))
        env = {
            "KINGSITE_DATA": data,
            "KINGSITE_RATE_LIMITS": "off",
            "KINGSITE_BACKUPS": "off",
            **env,
        }
        if postgres:
            database = stack.enter_context(contextlib.closing(Postgres(durable=True)))
            env["DATABASE_URL"] = database.new_database()
        if postgres or "--workers" in arguments:
            env["REDIS_URL"] = stack.enter_context(contextlib.closing(Redis())).url
        module = ["bench.harness.without", without] if without else ["kingsite"]
        command = [sys.executable, "-m", *module, "serve", *arguments, "--port"]
        # A new site would spend its first minute on finding fair deals.
        prepare = [sys.executable, "-m", "tests.support.prepare"]
        subprocess.run(prepare, env=plain_environment(**env), cwd=ROOT, check=True)
        yield stack.enter_context(contextlib.closing(Server(command, env)))
