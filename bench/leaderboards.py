"""Leaderboards and profiles with 1,000 and with 1,000,000 results, as the last-ranked player."""

import contextlib
import time
from http.client import HTTPConnection
from statistics import median

from bench.harness import report
from bench.harness.servers import Server, kingsite

_PLAYERS = (50, 50_000)
_REQUESTS = 40
_PATHS = [
    "/api/v1/leaderboard",
    "/api/v1/leaderboard?by=average&period=week",
    "/api/v1/leaderboard?by=fastest&period=day&bots=1",
    "/api/v1/deals/42/leaderboard",
    "/api/v1/daily/leaderboard",
    "/api/v1/skill",
    "/leaderboard/",
    "/leaderboard/?by=skill",
    "/leaderboard/?kind=random",
    "/deals/42/",
    "/daily/",
    "/players/p0/",
    "/players/p1/",
]


def _fill(players: int) -> str:
    from bench.harness import history

    return history.fill(players)


def _count_queries(cookie: str) -> list[int]:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    browser, counts = Client(headers={"Cookie": cookie, "Host": "localhost"}), []
    for path in _PATHS:
        with CaptureQueriesContext(connection) as queries:
            browser.get(path)
        counts.append(len(queries))
    return counts


def _time(server: Server, cookie: str, path: str) -> float:
    with contextlib.closing(HTTPConnection("127.0.0.1", server.port)) as http:
        start = time.perf_counter()
        http.request("GET", path, headers={"Cookie": cookie})
        response = http.getresponse()
        response.read()
    if response.status != 200:
        raise RuntimeError(f"{path} gave {response.status}")
    return (time.perf_counter() - start) * 1e3


def _compare(database: str) -> None:
    postgres = database == "PostgreSQL"
    with kingsite(postgres=postgres) as small, kingsite(postgres=postgres) as large:
        sites = [(s, s.call(_fill, n)) for s, n in zip((small, large), _PLAYERS, strict=True)]
        rows = []
        for path in _PATHS:
            turns = [[_time(*site, path) for site in sites] for _ in range(_REQUESTS)]
            few, many = map(median, zip(*turns, strict=True))
            rows.append((path, few, many, many / few))
        counts = list(zip(*(s.call(_count_queries, cookie) for s, cookie in sites), strict=True))
    report.table(
        [database, "ms on 1,000", "ms on 1,000,000", "ratio", "queries on each"],
        [(*row, f"{few}, {many}") for row, (few, many) in zip(rows, counts, strict=True)],
    )
    report.target("worst ratio", max(row[-1] for row in rows), at_most=3)
    # A reader who is not on the first page costs two: their own row, and its rank.
    report.target("further queries", max(many - few for few, many in counts), at_most=2)


def run() -> None:
    for database in ("SQLite", "PostgreSQL"):
        _compare(database)
