"""Parties: how soon 100 players get the next card, and what ten parties do to others' moves."""

import contextlib
import time

from bench.harness import crowd, players, report
from bench.harness.parties import deal, deal_several, delete, room_of, thinking
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client

_SIZES = (25, 50, 100)
_TURNS = 50
#: In the one big party, the moves of a turn are spread over this many seconds.
_QUICK_TURN = 0.6
_SOLO_PACE = 0.05
_SECONDS = 60


def _solo_p95(client: Client, mover: players.Mover, seconds: int, *works: crowd.Work) -> float:
    mover.waits.clear()
    crowd.run_for(client, seconds, [crowd.moving([mover], every=_SOLO_PACE), *works])
    client.run_until(lambda: mover.is_ready)
    return report.percentile(mover.waits, 95) * 1e3


def _one_party(server: Server, size: int) -> tuple[float, float, float]:
    """The p95 from a card's last move until all have the next, and a player's cost for a card."""
    dealt, cpu, sent = server.call(deal, size), 0.0, 0
    waits: list[float] = []
    with contextlib.closing(Client()) as client:
        *others, last = phones = room_of(client, server, dealt)

        def received() -> int:
            return sum(phone.party.received + phone.game.received for phone in phones)

        for action in dealt.actions:
            if len(waits) == _TURNS:
                break
            is_card = b'"place"' in action
            cpu_before, sent_before = server.cpu_seconds(), received()
            for phone in others:
                phone.move()
                client.run_for(is_card * _QUICK_TURN / len(others))
            client.run_until(lambda: all(phone.waits or phone.may_move for phone in others))
            began = time.perf_counter()
            last.move()
            client.run_until(lambda: all(phone.may_move for phone in phones))
            if is_card:
                waits.append(time.perf_counter() - began)
                cpu, sent = cpu + server.cpu_seconds() - cpu_before, sent + received() - sent_before
    server.call(delete, [dealt.party])
    turns = size * len(waits)
    return report.percentile(waits, 95) * 1e3, cpu * 1e3 / turns, sent / turns


def _beside_ten_parties(client: Client, server: Server, mover: players.Mover) -> tuple[float, int]:
    """The p95 of a solo move, and how many turns the parties have played meanwhile."""
    rooms = [room_of(client, server, dealt) for dealt in server.call(deal_several, 10, 30)]
    parties = thinking([phone for room in rooms for phone in room])
    return _solo_p95(client, mover, _SECONDS, parties), sum(room[0].turns for room in rooms)


def _measure(database: str) -> None:
    with kingsite(postgres=database == "PostgreSQL") as server:
        by_size = {size: _one_party(server, size) for size in _SIZES}
        with contextlib.closing(Client()) as client:
            (mover,) = players.movers(client, server, 1, players.endless_actions)
            quiet = _solo_p95(client, mover, 20)
            busy, turns = _beside_ten_parties(client, server, mover)
    report.table(
        [f"players, {database}", "next card, p95 ms", "CPU ms a player and card", "bytes"],
        [[size, *figures] for size, figures in by_size.items()],
    )
    print(
        f"A solo move's p95 is {quiet:.2f} ms, and {busy:.2f} ms beside {turns} turns of parties."
    )
    (_, least_cpu, _), (wait, most_cpu, _) = by_size[_SIZES[0]], by_size[_SIZES[-1]]
    report.target("the next card for 100, against a solo move", wait / quiet, at_most=15)
    report.target("a solo move beside ten parties of 30, against quiet", busy / quiet, at_most=5)
    report.target("CPU for each of 100 players, against 25", most_cpu / least_cpu, at_most=1.25)


def run() -> None:
    for database in ("SQLite", "PostgreSQL"):
        _measure(database)
