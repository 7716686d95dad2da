"""What a page costs in CPU time, beside an earlier release that serves the same data.

It needs that release in git's history. The servers take turns, so that a noisy moment hits all.
"""

import contextlib
import secrets
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import httpx

from bench.harness import report
from bench.harness.servers import ROOT, Server
from bench.harness.wire import Client

_RELEASE = "bf9c983"
_ACCOUNTS, _PLAYING = 60, 20
_TURNS, _VIEWS = 5, 40
PAGES = {
    "home": "/",
    "leaderboard": "/leaderboard/?kind=random&by=wins&period=all",
    "profile": "/players/bench0/",
    "daily": "/daily/",
    "rules": "/rules/",
    "watch": "/watch/",
}


def fill(server: Server) -> list[str]:
    """Plays through the API, which both versions have. Returns the accounts' cookies."""
    cookies = []
    for number in range(_ACCOUNTS):
        csrf = secrets.token_hex(16)
        with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http:
            form = {"username": f"bench{number}", "password1": csrf, "password2": csrf}
            headers = {"Cookie": f"csrftoken={csrf}", "X-CSRFToken": csrf}
            http.post("/accounts/signup/", data=form, headers=headers)
            cookies.append(f"sessionid={http.cookies['sessionid']}")
            http.headers.update(headers | {"Cookie": f"csrftoken={csrf}; {cookies[-1]}"})
            for kind in ["daily", *["random"] * (2 if number else 20)]:
                _play(http, kind, moves=2 + number % 5, resigns=True)
            if number >= _ACCOUNTS - _PLAYING:
                _play(http, "random", moves=3, resigns=False)
    return cookies


def _play(http: httpx.Client, kind: str, *, moves: int, resigns: bool) -> None:
    state = http.post("/api/v1/games", json={"kind": kind}).raise_for_status().json()
    for turn in range(moves + resigns):
        if state["result"]:
            break
        move = (
            {"type": "place", "cell": state["legal"][0][0]} if turn < moves else {"type": "resign"}
        )
        route = f"/api/v1/games/{state['id']}/actions"
        state = http.post(route, json=move | {"version": turn}).raise_for_status().json()


def _serve(code: Path, data: Path, **env: str) -> contextlib.closing[Server]:
    env |= {"KINGSITE_DATA": str(data), "KINGSITE_RATE_LIMITS": "off", "PYTHONPATH": str(code)}
    command = [sys.executable, "-P", "-m", "kingsite", "serve", "--port"]
    return contextlib.closing(Server(command, env))


def _copy(data: Path, to: Path) -> Path:
    to.mkdir()
    shutil.copy(data / "secret_key", to)
    with contextlib.closing(sqlite3.connect(data / "kingsite.sqlite3")) as database:
        # Judging the games would be counted as the cost of a page.
        database.execute("UPDATE game_game SET to_analyse = FALSE")
        database.commit()
        database.execute("VACUUM INTO ?", [str(to / "kingsite.sqlite3")])
    return to


def _cost(client: Client, server: Server, path: str, cookies: list[str]) -> float:
    """Milliseconds for each view, when one follows another."""
    before = sum(server.process.cpu_times()[:2])
    for cookie in islice(cycle(cookies), _VIEWS):
        fetch = client.fetch(server.port, path, {"Cookie": cookie, "Accept-Encoding": "gzip, br"})
        client.run_until(lambda: fetch.status)  # noqa: B023
        if fetch.status != 200:
            raise RuntimeError(f"{path} has answered {fetch.status}")
    return float(sum(server.process.cpu_times()[:2]) - before) / _VIEWS * 1e3


def run() -> None:
    with contextlib.ExitStack() as stack:
        work = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kingsite-bench-")))
        archive = subprocess.check_output(["git", "archive", "--prefix=code/", _RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=work, check=True)
        servers: dict[str, Server] = {}
        servers[_RELEASE] = stack.enter_context(_serve(work / "code", data := work / "old"))
        cookies = fill(servers[_RELEASE])
        for name, cache in [("today", "on"), ("without the cache", "off")]:
            own = _copy(data, work / cache)
            started = _serve(ROOT, own, KINGSITE_CACHE=cache, KINGSITE_BACKUPS="off")
            servers[name] = stack.enter_context(started)
        client = stack.enter_context(contextlib.closing(Client()))
        for server in servers.values():
            # Any open home page follows the lobby like this.
            client.open(server.port, "/ws/lobby/?boards=8")
        for who, theirs, target in [("a stranger", [""], 0.2), ("an account", cookies, 0.5)]:
            costs: dict[tuple[str, str], list[float]] = defaultdict(list)
            for page, path in list(PAGES.items()) * _TURNS:
                for name, server in servers.items():
                    costs[page, name].append(_cost(client, server, path, theirs))
            rows = {page: [median(costs[page, name]) for name in servers] for page in PAGES}
            rows["all six"] = sums = [sum(column) for column in zip(*rows.values(), strict=True)]
            table = [[page, *row, row[1] / row[0]] for page, row in rows.items()]
            report.table([f"ms for {who}", *servers, "ratio"], table)
            report.target(f"{who}, against {_RELEASE}", sums[1] / sums[0], at_most=target)
