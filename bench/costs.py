"""What a move costs in CPU time, alone and in a race, on two workers with PostgreSQL and Redis."""

import contextlib
from statistics import median

from bench.harness import crowd, players, report
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client

_SECONDS = 15


def _moves(server: Server, *, racing: bool) -> list[float]:
    """CPU time a move, and the p50 and p99 of its wait, while 200 players move once a second."""
    with contextlib.closing(Client()) as client:
        movers = (
            crowd.racers(client, server, 100, 2)
            if racing
            else players.movers(client, server, 200, players.winning_actions)
        )
        before = server.cpu_seconds_in_all()
        crowd.run_for(client, _SECONDS, [crowd.moving(movers)])
        client.run_until(lambda: all(mover.is_ready for mover in movers))
        waits = [wait for mover in movers for wait in mover.waits]
        cpu = (server.cpu_seconds_in_all() - before) / len(waits)
    return [each * 1e3 for each in (cpu, median(waits), report.percentile(waits, 99))]


def run() -> None:
    with kingsite("--workers", "2", postgres=True) as server:
        solo, race = _moves(server, racing=False), _moves(server, racing=True)
    rows = [["200 solo games", *solo], ["100 races of two", *race]]
    report.table(["", "CPU a move, ms", "p50, ms", "p99, ms"], rows)
    report.target("a race's move against a solo move", race[0] / solo[0], at_most=2)
