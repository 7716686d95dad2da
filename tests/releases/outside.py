"""Any version of Kingsite, as its host and its visitors meet it. Nothing here imports it."""

import contextlib
import json
import os
import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.support.programs import wait_for

HERE = Path(__file__).parent
TODAY = HERE.parents[1]
RELEASES = sorted(path.parent for path in HERE.glob("*/sqlite"))
PASSWORD = "vier Könige"
_OURS = ("KINGSITE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")


class Installation:
    """The source in `code`, with its data and its clock in `folder`."""

    def __init__(self, code, folder, database_url=""):
        self.code, self.folder, self.data = code, folder, folder / "data"
        self.data.mkdir(parents=True, exist_ok=True)
        self.env = {name: text for name, text in os.environ.items() if not name.startswith(_OURS)}
        self.env |= {
            "PYTHONPATH": str(code),
            "CLOCK_FILE": str(folder / "clock"),
            "KINGSITE_DATA": str(self.data),
            "KINGSITE_RATE_LIMITS": "off",
            "DATABASE_URL": database_url,
        }
        # Long past, so that whatever reads the real clock finds every deadline missed.
        self.set_clock(datetime(2025, 3, 10, 12, tzinfo=UTC))

    def set_clock(self, now):
        self.now = now
        (draft := self.folder / "clock.draft").write_text(now.isoformat())
        draft.replace(self.env["CLOCK_FILE"])

    def let_pass(self, **time):
        self.set_clock(self.now + timedelta(**time))

    def use_provider(self, server):
        names = {
            "URL": f"http://localhost:{server.server_port}",
            "CLIENT_ID": "kings",
            "SECRET": "s",
        }
        self.env |= {f"KINGSITE_OIDC_{name}": value for name, value in names.items()}

    def attempt(self, *arguments, **env):
        options = {"capture_output": True, "text": True, "timeout": 200}
        return subprocess.run(_command(*arguments), env=self.env | env, cwd=self.code, **options)

    def run(self, *arguments):
        """What a command prints. It must succeed."""
        finished = self.attempt(*arguments)
        assert (finished.returncode, finished.stderr) == (0, ""), finished.stdout + finished.stderr
        return finished.stdout

    @contextlib.contextmanager
    def serving(self):
        log = self.folder / "log"
        with log.open("w") as file:
            command = _command("serve", "--port", 0)
            server = subprocess.Popen(
                command, env=self.env, cwd=self.code, stdout=file, stderr=file
            )

        def announced():
            assert server.poll() is None, log.read_text()
            return re.search(r"Kingsite is at http://(\S+)/", log.read_text())

        try:
            self.address = wait_for(announced, seconds=120, what="the server")[1]
            with contextlib.ExitStack() as self.clients:
                yield self
        finally:
            server.terminate()
            server.wait(30)
        assert "Traceback" not in log.read_text(), log.read_text()


def _command(*arguments):
    return [sys.executable, "-P", HERE / "clocked.py", *map(str, arguments)]


class Visitor:
    def __init__(self, site, *, session=None, token=None):
        self.site = site
        # Without a port, as some answers quote the site's address.
        headers = {"Host": "localhost"} | ({"Authorization": f"Bearer {token}"} if token else {})
        client = httpx.Client(
            base_url=f"http://{site.address}", headers=headers, timeout=60, trust_env=False
        )
        self.http = site.clients.enter_context(client)
        if session:
            self.http.cookies.set("sessionid", session, "127.0.0.1")
        self.http.get("/accounts/login/", follow_redirects=True)

    @property
    def session(self):
        return self.http.cookies["sessionid"]

    def sign_up(self, name):
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        self.submit("/accounts/signup/", username=name, **passwords)
        return self

    def log_in(self, name):
        self.submit("/accounts/login/", login=name, password=PASSWORD)
        return self

    def log_in_at_provider(self, subject):
        """Returns the path that the site then leads to."""
        there = self.submit("/accounts/oidc/sso/login/")
        back = httpx.post(there, data={"sub": subject}, trust_env=False).headers["Location"]
        return self.http.get(httpx.URL(back).raw_path.decode()).headers["Location"]

    def submit(self, path, **form):
        """Returns where the form leads."""
        sent = self.http.post(path, data=form, headers=self._csrf())
        assert sent.status_code == 302, sent.text
        return sent.headers["Location"]

    def _csrf(self):
        return {"X-CSRFToken": self.http.cookies["csrftoken"]}

    def get(self, route):
        return _json(self.http.get(f"/api/v1/{route}"))

    def post(self, route, **body):
        return _json(self.http.post(f"/api/v1/{route}", json=body, headers=self._csrf()))

    def play(self, state, *steps):
        """Sends each step as `action` reads it, half a second apart. Returns the last state."""
        for step in steps:
            self.site.let_pass(seconds=0.5)
            state = self.post(f"games/{state['id']}/actions", **action(state, step))
        return state

    def socket(self, path):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        options = {"proxy": None, "max_queue": None, "close_timeout": 1}
        url = f"ws://{self.site.address}{path}"
        opened = connect(url, additional_headers={"Cookie": cookies}, **options)
        return self.site.clients.enter_context(opened)


def _json(response):
    assert response.is_success, f"{response.url}: {response.text}"
    return response.json()


def action(state, step):
    """For a step of a reference game, a type such as "undo", or "move" for any legal one."""
    if step == "move":
        kind = "place" if state["phase"] == "placing" else "remove"
        step = {"type": kind, "cells": state["legal"][0]}
    if isinstance(step, str):
        return {"type": step, "version": state["version"]}
    cells = {"cell": step["cells"][0]} if step["type"] == "place" else {"cells": step["cells"]}
    return {"type": step["type"], **cells, "version": state["version"]}


def start_race(maker, rival):
    """Returns the race's id, and the state of each one's game."""
    race = maker.post("races")["id"]
    rival.post(f"races/{race}/join")
    maker.post(f"races/{race}/start")
    maker.site.let_pass(seconds=3)
    games = [racer["game"] for racer in maker.get(f"races/{race}")["racers"]]
    return race, maker.get(f"games/{games[0]}"), rival.get(f"games/{games[1]}")


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))
