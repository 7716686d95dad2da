"""200 games that each move once a second: what a lobby socket gets, and what the lobby costs."""

import contextlib
import json
import time
from statistics import median

from bench.harness import players, report
from bench.harness.players import Mover
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client

_GAMES = 200
_SOCKETS = 100
_ROUNDS = 2


def _round(client: Client, server: Server, movers: list[Mover], sockets: int) -> list[float]:
    """A socket's KB a second and its last list's KB, the server's CPU, a move's p50 and p99."""
    for mover in movers:
        mover.waits.clear()
    start, cpu = time.monotonic(), server.cpu_seconds()
    wires = [client.open(server.port, "/ws/lobby/") for _ in range(sockets)]
    p99 = players.paced(client, movers, every=1)
    seconds, cpu = time.monotonic() - start, server.cpu_seconds() - cpu
    last = wires[0].last if wires else b""
    if last and len(json.loads(last)["games"]) != _GAMES:
        raise RuntimeError("the lobby has left games out")
    client.drop(wires)
    p50 = median(wait for mover in movers for wait in mover.waits) * 1e3
    most = max((wire.received for wire in wires), default=0)
    return [most / 1000 / seconds, len(last) / 1000, cpu / seconds * 100, p50, p99]


def run() -> None:
    rounds: dict[int, list[list[float]]] = {0: [], _SOCKETS: []}
    with kingsite() as server, contextlib.closing(Client()) as client:
        movers = players.movers(client, server, _GAMES, players.endless_actions)
        # Get each game past its result first, as storing a result is not what is measured here.
        for _ in range(2):
            players.paced(client, movers, every=1)
        for _ in range(_ROUNDS):
            for sockets, figures in rounds.items():
                figures.append(_round(client, server, movers, sockets))
    means = {sockets: [*map(median, zip(*each, strict=True))] for sockets, each in rounds.items()}
    header = ["KB a second each", "KB a list", "server CPU, %", "move p50, ms", "move p99, ms"]
    report.table(["lobby sockets", *header], [(sockets, *row) for sockets, row in means.items()])
    report.target("KB a second to a lobby socket", means[_SOCKETS][0], at_most=20)
