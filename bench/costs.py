"""What one page and one move in a race cost in CPU time."""

import contextlib
from collections import defaultdict
from statistics import median

from bench.harness import crowd, players, report
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client

_TURNS, _VIEWS = 5, 20
_SECONDS = 15


def _pages(server: Server) -> None:
    """The site has some results, and some games are going on."""
    costs: dict[str, list[float]] = defaultdict(list)
    with contextlib.closing(Client()) as client:
        movers = players.movers(client, server, 30, players.winning_actions)
        players.flat_out(client, movers, 10)
        players.flat_out(client, movers[:20], players.MOVES - 10)
        players.skip_analyses(server)
        # Any open home page follows the lobby like this.
        players.spectators(client, server.port, "/ws/lobby/?boards=8", 1)
        visitors = crowd.Visitors(client, server)
        for name, path in list(visitors.paths.items()) * _TURNS:
            before = sum(server.process.cpu_times()[:2])
            for _ in range(_VIEWS):
                fetch = visitors.view(path)
                client.run_until(visitors.are_answered)
                if fetch.status != 200:
                    raise RuntimeError(f"the {name} page has answered {fetch.status}")
            costs[name].append((sum(server.process.cpu_times()[:2]) - before) / _VIEWS * 1e3)
    report.table(["page", "CPU, ms"], [(name, median(each)) for name, each in costs.items()])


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
    with kingsite() as server:
        _pages(server)
        solo, race = _moves(server, racing=False), _moves(server, racing=True)
    rows = [["200 solo games", *solo], ["100 races of two", *race]]
    report.table(["", "CPU a move, ms", "p50, ms", "p99, ms"], rows)
    report.target("a race's move against a solo move", race[0] / solo[0], at_most=2)
