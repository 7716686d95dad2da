"""The real server in a process of its own, and clients that talk to it over loopback."""

import contextlib
import itertools
import json
import re
import shutil
import signal
import ssl
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import httpx
import psutil
from django.db import connections
from django.db.utils import ConnectionHandler
from django.test import Client
from websockets import ConnectionClosed
from websockets.sync.client import connect

from game.models import Player
from kingsite import config
from tests.plays import message_of
from tests.support import stack
from tests.support.programs import free_port, frozen, plain_environment, wait_for
from tests.support.stack import ROOT

_numbers, _wide_numbers = itertools.count(1), itertools.count()
#: What each name from `wide_name` begins with.
WIDE = "W" * 22
#: Options for httpx on loopback. Without a TLS context, each client would load every certificate.
LOOPBACK = {"trust_env": False, "timeout": 30, "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


def wide_name():
    """A name of full length in the widest letter. It is new each time, as tests share a site."""
    return f"{WIDE}{next(_wide_numbers):02}"


def noon_zone():
    """A time zone in which it is about noon, for a test that must not meet midnight."""
    return f"Etc/GMT{datetime.now(UTC).hour - 12:+}"


class Site:
    """`kingsite serve`, with its own data. Keywords are environment variables.

    It inherits none of the tests' variables. Its database is migrated already, unless a keyword
    names another.
    """

    def __init__(self, *arguments, **env):
        data = Path(tempfile.mkdtemp(dir=stack.FOLDER))
        # All sites share the tests' secret key, so that a test can make sessions for them.
        # They also share one static folder, because hashing its files takes seconds.
        shutil.copy(stack.FOLDER / "secret_key", data)
        (data / "static").symlink_to(stack.FOLDER / "static")
        servers = {} if {"DATABASE_URL", "REDIS_URL"} & env.keys() else stack.environment()
        # A daily backup would cost each site seconds, and so would waiting for the cache.
        off = dict.fromkeys(["KINGSITE_RATE_LIMITS", "KINGSITE_BACKUPS", "KINGSITE_CACHE"], "off")
        self.env = {"KINGSITE_DATA": str(data), **off, **servers, **env}
        if not (self.env.get("DATABASE_URL") or "KINGSITE_DATA" in env):
            shutil.copy(stack.prepared_sqlite(), data)
        self.port = free_port()
        self._arguments = arguments
        self._log = data / "log"
        self._log.touch()
        self._clients = contextlib.ExitStack()
        self.start()

    @property
    def log(self):
        return self._log.read_text()

    @property
    def workers(self):
        """The processes that `--workers` has started."""
        found = []
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.Error):
                found += [child] if "--inherit" in child.cmdline() else []
        return found

    @contextlib.contextmanager
    def only(self, worker):
        """Suspends the other workers, so that new connections go to `worker`."""
        with frozen(*set(self.workers) - {worker}):
            yield

    def start(self):
        seen = len(self.log)
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self.command("serve", "--port", str(self.port), *self._arguments),
                env=plain_environment(**self.env),
                cwd=ROOT,
                stdout=log,
                stderr=log,
            )

        def announced():
            assert self.process.poll() is None, self.log
            return re.search(rf"Kingsite is at \S+:{self.port}/", self.log[seen:])

        wait_for(announced, seconds=120, what="the server")
        self.url = f"http://127.0.0.1:{self.port}"
        httpx.get(f"{self.url}/api/v1/games", **LOOPBACK)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.wait(30)

    def close(self):
        self.close_clients()
        self.stop()

    def close_clients(self):
        self._clients.close()

    @staticmethod
    def command(*arguments):
        return [sys.executable, "-m", "kingsite", *arguments]

    def run(self, *arguments, **options):
        """Runs a `kingsite` command on this site's data."""
        options = {"capture_output": True, "text": True, "timeout": 120, **options}
        return subprocess.run(
            self.command(*arguments), env=plain_environment(**self.env), cwd=ROOT, **options
        )

    @contextlib.contextmanager
    def database(self):
        """Points this thread's ORM at the site's database."""
        settings = config.read(self.env).database
        settings["OPTIONS"].pop("pool", None)
        usual, theirs = connections["default"], ConnectionHandler({"default": settings})["default"]
        connections["default"] = theirs
        try:
            yield
        finally:
            theirs.close()
            connections["default"] = usual

    def guest(self, **headers):
        """Someone without an account, who has a CSRF cookie from the login page."""
        return Visitor(self, headers)

    def player(self, name=None):
        """Someone who is logged in, under a new name unless one is given."""
        with self.database():
            account = Player.objects.create_user(name or f"player{next(_numbers)}")
            client = Client()
            client.force_login(account)
        visitor = self.guest()
        visitor.account, visitor.name = account, account.name
        visitor.http.cookies.set("sessionid", client.cookies["sessionid"].value, "127.0.0.1")
        return visitor


class Visitor:
    """One person's cookies, with which they call the API and open sockets."""

    def __init__(self, site, headers):
        self.site = site
        self.headers = headers
        self.http = site._clients.enter_context(
            httpx.Client(base_url=site.url, headers=headers, **LOOPBACK)
        )
        self.http.get("/accounts/login/")

    def get(self, route, **query):
        return self.http.get(f"/api/v1/{route}", params=query)

    def post(self, route, body=None):
        csrf = {"X-CSRFToken": self.http.cookies.get("csrftoken", "")}
        return self.http.post(f"/api/v1/{route}", json=body, headers=csrf)

    def start(self, seed=None, **options):
        """Starts a game, and returns its state."""
        return self.post("games", {"seed": seed, **options}).raise_for_status().json()

    def play(self, state, steps):
        """Sends reference steps or engine moves through the API. Returns the last state."""
        for step in steps:
            sent = self.post(f"games/{state['id']}/actions", message_of(step, state["version"]))
            state = sent.raise_for_status().json()
        return state

    def socket(self, path, *, query="", site=None, **options):
        """`path` is as in "games/<id>". The same cookies work on another `site` of one database."""
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        url = f"ws://127.0.0.1:{(site or self.site).port}/ws/{path}/?{query}".removesuffix("?")
        headers = {"Cookie": cookies, **self.headers}
        timeouts = {"open_timeout": 30, "close_timeout": 1}
        options = {"proxy": None, "max_queue": None, **timeouts, **options}
        opened = connect(url, additional_headers=headers, **options)
        return Socket(self.site._clients.enter_context(opened))


class Socket:
    def __init__(self, connection):
        self.connection = connection
        #: Everything that has been read so far.
        self.received = []

    def send(self, message):
        """As in a browser, sending on a closed socket raises nothing. The next read does."""
        frame = message if isinstance(message, str | bytes) else json.dumps(message)
        with contextlib.suppress(ConnectionClosed):
            self.connection.send(frame)

    def receive(self):
        self.received.append(message := json.loads(self.connection.recv(20)))
        return message

    def next(self, kind, where=lambda message: True):
        """Reads up to the next message of a type for which `where` holds."""
        while True:
            message = self.receive()
            if message["type"] == kind and where(message):
                return message

    def state(self, version=0):
        """Reads up to the next state that has at least this version."""
        return self.next("state", lambda message: message["state"]["version"] >= version)["state"]

    def close_code(self):
        """Reads until the server closes the socket."""
        with contextlib.suppress(ConnectionClosed):
            self.next("never")
        return self.connection.close_code
