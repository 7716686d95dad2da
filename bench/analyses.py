"""How long a move waits while analyses are asked for without pause."""

import contextlib
import http.client
import multiprocessing
import random
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from statistics import median

from bench.harness import players, report
from bench.harness.servers import kingsite
from bench.harness.wire import Client

#: These are more games than the advisor caches, so it has to work.
_GAMES = 400
_ROUNDS = 3
_SECONDS = 4
_CLIENTS = (0, 4, 32)


def _ask(port: int, games: list[str], clients: int, seconds: float) -> Counter[int]:
    """The statuses that `clients` get, each of whom asks again as soon as the answer is in."""
    end = time.monotonic() + seconds

    def keep_asking(_: int) -> Counter[int]:
        statuses: Counter[int] = Counter()
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            while time.monotonic() < end:
                connection.request("GET", f"/api/v1/games/{random.choice(games)}/analysis")
                response = connection.getresponse()
                response.read()
                statuses[response.status] += 1
        return statuses

    with ThreadPoolExecutor(clients or 1) as pool:
        return sum(pool.map(keep_asking, range(clients)), Counter())


def _waits(client: Client, mover: players.Mover) -> list[float]:
    """Returns the waits in ms. The pauses vary, so moves do not fall in step with the analyses."""
    mover.waits.clear()
    end = time.monotonic() + _SECONDS
    while time.monotonic() < end:
        mover.move()
        client.run_until(lambda: mover.is_ready)
        client.run_for(random.uniform(0.005, 0.025))
    return [wait * 1e3 for wait in mover.waits]


def run() -> None:
    waits: dict[int, list[float]] = {clients: [] for clients in _CLIENTS}
    statuses: dict[int, Counter[int]] = {clients: Counter() for clients in _CLIENTS}
    with (
        kingsite() as server,
        contextlib.closing(Client()) as client,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as crowd,
    ):
        games = server.call(players.finished_games, _GAMES)
        crowd.submit(_ask, server.port, games, 1, 1).result()
        movers = players.movers(client, server, _ROUNDS * len(_CLIENTS), players.endless_actions)
        for mover, clients in zip(movers, _CLIENTS * _ROUNDS, strict=True):
            asking = crowd.submit(_ask, server.port, games, clients, _SECONDS + 1)
            client.run_for(1)
            waits[clients] += _waits(client, mover)
            statuses[clients] += asking.result()
    report.table(
        ["clients", "a move's p50, ms", "p90", "p99", "analyses", "too_fast"],
        [
            (
                n,
                *(report.percentile(waits[n], p) for p in (50, 90, 99)),
                statuses[n][200],
                statuses[n][429],
            )
            for n in _CLIENTS
        ],
    )
    for clients in _CLIENTS[1:]:
        ratio = median(waits[clients]) / median(waits[0])
        report.target(f"{clients} clients: p50 against idle", ratio, at_most=1.5)
