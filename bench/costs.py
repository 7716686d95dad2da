"""What one page and one move in a race cost in CPU time, beside the first release."""

import contextlib
from collections import defaultdict
from statistics import median

from bench.harness import crowd, players, report
from bench.harness.servers import RELEASE, Server, kingsite
from bench.harness.wire import Client

_TURNS, _VIEWS = 5, 20
_SECONDS = 15


def _pages(*servers: Server) -> None:
    """The servers take turns. Each has had results, and has some games going on."""
    costs: dict[tuple[str, int], list[float]] = defaultdict(list)
    with contextlib.closing(Client()) as client:
        crowds = []
        for server in servers:
            movers = players.movers(client, server, 30, players.winning_actions)
            players.flat_out(client, movers, 10)
            players.flat_out(client, movers[:20], players.MOVES - 10)
            players.skip_analyses(server)
            # As any open home page does.
            players.spectators(client, server.port, "/ws/lobby/?boards=8", 1)
            crowds.append(crowd.Visitors(client, server))
        for name in list(crowds[0].paths) * _TURNS:
            for index, (server, visitors) in enumerate(zip(servers, crowds, strict=True)):
                before = sum(server.process.cpu_times()[:2])
                for _ in range(_VIEWS):
                    fetch = visitors.view(visitors.paths[name])
                    client.run_until(lambda: fetch.status)  # noqa: B023
                    if fetch.status != 200:
                        raise RuntimeError(f"the {name} page has answered {fetch.status}")
                spent = sum(server.process.cpu_times()[:2]) - before
                costs[name, index].append(spent / _VIEWS * 1e3)
    rows = [(name, median(costs[name, 0]), median(costs[name, 1])) for name in crowds[0].paths]
    report.table(["page", "CPU, ms", RELEASE], rows)
    for name, ours, old in rows:
        report.target(f"{name} against {RELEASE}", ours / old, at_most=0.33)


def _moves(server: Server, *, racing: bool) -> list[float]:
    """CPU time a move, and the p50 and p99 of its wait, while 200 players move once a second."""
    with contextlib.closing(Client()) as client:
        movers = (
            crowd.racers(client, server, 100, 2)
            if racing
            else players.movers(client, server, 200, players.winning_actions)
        )
        before = server.cpu_seconds()
        crowd.run_for(client, _SECONDS, [crowd.moving(movers)])
        client.run_until(lambda: all(mover.is_ready for mover in movers))
        waits = [wait for mover in movers for wait in mover.waits]
        cpu = (server.cpu_seconds() - before) / len(waits)
    return [each * 1e3 for each in (cpu, median(waits), report.percentile(waits, 99))]


def run() -> None:
    with kingsite() as ours, kingsite(released=True) as old:
        _pages(ours, old)
        solo, race = _moves(ours, racing=False), _moves(ours, racing=True)
        rows = [["200 solo games", *solo], ["100 races of two", *race]]
        rows.append([f"100 races in {RELEASE}", *_moves(old, racing=True)])
    report.table(["", "CPU a move, ms", "p50, ms", "p99, ms"], rows)
    report.target("a race's move against a solo move", race[0] / solo[0], at_most=2)
