"""Throwaway Redis and PostgreSQL servers on loopback. The benchmarks use them too."""

import contextlib
import glob
import itertools
import os
import random
import re
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psutil
import psycopg
import redis

# Ports below 32768, from where on the kernel gives them to any connection. Each test process has
# its own share, and takes them in a random order in case another run is going on.
_SHARE = 500
_FIRST = 16_000 + int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]) % 32 * _SHARE
_ports = itertools.cycle(random.SystemRandom().sample(range(_FIRST, _FIRST + _SHARE), _SHARE))

#: Where Debian keeps programs that are not on a user's PATH. CI empties it to hide them.
_EXTRA_PATH = os.environ.get(
    "EXTRA_PATH", "/usr/sbin:/usr/lib/postgresql/*/bin:/usr/libexec/docker/cli-plugins"
)
#: The variables that describe the machine. Any other may be pytest's, Django's or a real site's.
_PLAIN = re.compile(r"PATH|HOME|USER|TMPDIR|LANG|LC_\w+|(DY)?LD_LIBRARY_PATH|OPENBLAS_\w+")
#: Seconds to wait for a server's search for deals. It is a matter of luck, and gets a tenth of a
#: core on a busy machine.
LONGEST_SEARCH = 600


class MissingProgram(Exception):
    """A program that a test needs is not installed. The message says how to install it."""


def wait_for(condition, *, seconds=30, what=None):
    """Calls `condition` until it returns a true value, and returns that."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what or condition}")
        time.sleep(0.02)
    return value


def has_ended(process):
    """Whether a `psutil.Process` has ended. It need not be a child of this one."""
    try:
        # It is a zombie once its first thread has ended, while the others may still hold its files.
        gone = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
        return gone or not process.is_running()
    except psutil.NoSuchProcess:
        return True


@contextlib.contextmanager
def frozen(*processes):
    held = [psutil.Process(process.pid) for process in processes]
    for process in held:
        process.suspend()
    try:
        yield
    finally:
        for process in held:
            process.resume()


def free_port():
    """A port that stays free until its server starts, and while that server restarts."""
    for port in itertools.islice(_ports, _SHARE):
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError(f"no port from {_FIRST} to {_FIRST + _SHARE - 1} is free")


def plain_environment(**env):
    """The environment for a process that must run as it would outside the tests, with `env`."""
    return {name: value for name, value in os.environ.items() if _PLAIN.fullmatch(name)} | env


def find(name, *, package):
    extra = (
        folder
        for pattern in _EXTRA_PATH.split(os.pathsep)
        for folder in sorted(glob.glob(pattern), reverse=True)  # noqa: PTH207 - it is absolute
    )
    found = shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *extra]))
    if found is None:
        raise MissingProgram(f"{name} is missing: apt-get install {package}, or brew install it")
    return Path(found)


def chromium():
    """Its path, or None for Playwright's own. The headless shell takes far less CPU."""
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")


def make_certificate(certificate, key, user=None):
    """Writes a self-signed certificate for localhost, and its key."""
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    names = "-addext subjectAltName=DNS:localhost"
    command = [find("openssl", package="openssl"), *request.split(), *names.split()]
    files = ["-keyout", key, "-out", certificate]
    subprocess.run([*command, *files], user=user, cwd="/", check=True, capture_output=True)


class PgBouncer:
    """A pooler in transaction mode, in front of the PostgreSQL on `port`."""

    def __init__(self, port):
        program, self.port = find("pgbouncer", package="pgbouncer"), free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="kingsite-pgbouncer-"))
        self._folder.chmod(0o755)
        (self._folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={port} user=kingsite\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        self._process = subprocess.Popen(
            [program, "--quiet", self._folder / "pgbouncer.ini"],
            user="nobody" if os.geteuid() == 0 else None,
        )
        wait_for(lambda: listens(self.port), what="PgBouncer")

    def close(self):
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._folder)


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis:
    def __init__(self):
        self._program = find("redis-server", package="redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.start()

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([self._program, *options], stdout=subprocess.DEVNULL)
        wait_for(self._answers, what="Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()

    close = stop

    def _answers(self):
        try:
            with socket.create_connection(("127.0.0.1", self.port)), redis.from_url(self.url) as r:
                return r.ping()
        except (OSError, redis.RedisError):
            return False


class Postgres:
    def __init__(self, *, durable=False, tls=False):
        self.bin = find("initdb", package="postgresql").resolve().parent
        self.port = free_port()
        self._options = f"-c fsync={int(durable)} -c ssl={int(tls)}"
        self._databases = 0
        self._folder = Path(tempfile.mkdtemp(prefix="kingsite-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "kingsite", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
        if tls:
            make_certificate(self._folder / "server.crt", self._folder / "server.key", self._user)
        self.start()

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self._folder} -N 200 {self._options}"
        self._run("pg_ctl", "start", "-l", self._folder / "log", "-o", options)

    @property
    def process(self):
        return psutil.Process(int((self._folder / "postmaster.pid").read_text().split()[0]))

    @property
    def socket_folder(self):
        return self._folder

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-m", mode, check=False)

    def close(self):
        self.stop("immediate")
        shutil.rmtree(self._folder)

    def new_database(self, copy_of=None):
        """The URL of an empty database, or of a copy of the one with that URL."""
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        self._databases += 1
        name, server = f"site{self._databases}", f"postgres://kingsite@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{server}/{name}"

    def _run(self, program, *arguments, check=True):
        command = [self.bin / program, "-D", self._folder, *arguments]
        subprocess.run(command, user=self._user, cwd="/", check=check, capture_output=True)
