"""2,000 logged-in sockets are cut and all come back at once, while a player keeps moving."""

import contextlib
import time

from bench.harness import players, report
from bench.harness.players import Mover
from bench.harness.servers import kingsite
from bench.harness.wire import Client, Wire

_SOCKETS = 2000
_GAMES = 200
_PACE = 0.02


def run() -> None:
    with kingsite() as server, contextlib.closing(Client()) as client:
        seats = players.seats(server, _GAMES)
        [mover] = players.movers(client, server, 1, players.endless_actions)

        def connect_all() -> list[Wire]:
            # Each game gets its player's socket, and nine of other accounts.
            return [
                client.open(
                    server.port,
                    f"/ws/games/{seats[index % _GAMES].game}/",
                    {"Cookie": seats[(index + index // _GAMES) % _GAMES].cookie},
                )
                for index in range(_SOCKETS)
            ]

        wires = connect_all()
        client.run_until(lambda: all(wire.last for wire in wires))
        for _ in range(100):
            _move_once(client, mover)
        idle, mover.waits = mover.waits, []

        client.drop(wires)
        start = time.perf_counter()
        wires = connect_all()
        # A refused or closed socket raises an error in the client.
        while not all(wire.last for wire in wires) and time.perf_counter() < start + 60:
            _move_once(client, mover)
        seconds = time.perf_counter() - start

    p50, worst = (report.percentile(mover.waits, percent) * 1e3 for percent in (50, 100))
    report.table(
        ["seconds until all are back", "moves meanwhile", "their p50, ms", "worst", "idle p50"],
        [[seconds, len(mover.waits), p50, worst, report.percentile(idle, 50) * 1e3]],
    )
    report.target("sockets that are back", sum(bool(w.last) for w in wires), at_least=_SOCKETS)


def _move_once(client: Client, mover: Mover) -> None:
    mover.move()
    client.run_until(lambda: mover.is_ready)
    client.run_for(_PACE)
