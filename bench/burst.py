"""What the request queue gains: waits during a burst of page views, and during 30 logins."""

import contextlib
from collections.abc import Callable
from statistics import median

from bench.harness import crowd, players, report
from bench.harness.servers import kingsite
from bench.harness.wire import Client, Fetch

_VIEWS, _LOGINS = 200, 30


def _measure(without: str) -> list[float]:
    with kingsite(without=without) as server, contextlib.closing(Client()) as client:
        movers = players.movers(client, server, 10, players.endless_actions)
        visitors = crowd.Visitors(client, server)

        def during(ask: Callable[[], Fetch], number: int, work: crowd.Work) -> None:
            fetches = [ask() for _ in range(number)]
            crowd.run_for(client, 120, [work], lambda: all(fetch.status for fetch in fetches))
            client.run_until(visitors.are_answered)

        during(lambda: visitors.view("/"), _VIEWS, crowd.moving(movers, every=0.2))
        moves = report.percentile((wait for mover in movers for wait in mover.waits), 95)
        visitors.pages.clear()
        during(visitors.log_in, _LOGINS, crowd.Work(5, visitors.view))
        return [moves * 1e3, median(fetch.seconds for fetch in visitors.pages) * 1e3]


def run() -> None:
    report.table(
        ["without", "a move's p95 in a burst, ms", "a page's p50 during logins, ms"],
        [
            [name or "(as it is)", *_measure(name)]
            for name in ("", "the queue", "giving way", "ending turns early")
        ],
    )
