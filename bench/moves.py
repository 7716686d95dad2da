"""200 players at once: moves a second, and how long a move waits, on each database."""

import contextlib
import time
from statistics import median

from bench.harness import players, report
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client
from tests.plays import WON, reference_line

_PLAYERS = 200
_MOVES_A_TURN = 4


def _bare_loop(game_ids: list[str]) -> float:
    """Moves a second when the ORM only commits each move's two rows: no lock, rules or socket."""
    from django.db import transaction
    from django.utils import timezone

    from game.engine.progress import Progress
    from game.models import Action, Game

    rows, line = [], ()
    # All but the winning move, which would need a result.
    for step, (_, move, position) in zip(WON["steps"][:-1], reference_line(WON), strict=False):
        game, line = Game(), (*line, move)  # type: ignore[assignment]
        game.progress = Progress(position, line)
        columns = {
            name: getattr(game, name) for name in ("phase", "board", "removed", "line", "seen")
        }
        rows.append(({"type": step["type"], "cells": step["cells"]}, columns))
    start = time.perf_counter()
    for version, (last, columns) in enumerate(rows, 1):
        for game_id in game_ids:
            now = timezone.now()
            with transaction.atomic():
                Game.objects.filter(pk=game_id).update(
                    version=version, revision=version, last=last, moved_at=now, **columns
                )
                Action.objects.create(game_id=game_id, version=version, at=now, clock_ms=0, **last)
    return len(rows) * len(game_ids) / (time.perf_counter() - start)


def _bare(server: Server) -> float:
    return server.call(_bare_loop, [seat.game for seat in players.seats(server, 20)])


def _flat_out(server: Server) -> float:
    """Moves a second while each player wins a whole game, moving as soon as the answer is in."""
    with contextlib.closing(Client()) as client:
        movers = players.movers(client, server, _PLAYERS, players.winning_actions)
        turns = [min(_MOVES_A_TURN, left) for left in range(players.MOVES, 0, -_MOVES_A_TURN)]
        seconds = sum(moves / players.flat_out(client, movers, moves) for moves in turns)
    players.skip_analyses(server)
    return players.MOVES / seconds


def _waits(server: Server) -> tuple[float, float]:
    with contextlib.closing(Client()) as client:
        alone = players.movers(client, server, 1, players.endless_actions)
        idle = players.paced(client, alone, every=0.02)
        movers = players.movers(client, server, _PLAYERS + 1, players.endless_actions)
        players.spectators(client, server.port, movers[0].path, 1000)
        client.run_for(1.5)
        busy = players.paced(client, movers, every=1)
    players.skip_analyses(server)
    return idle, busy


def _measure(database: str) -> None:
    with kingsite(postgres=database == "PostgreSQL") as server:
        idle, busy = _waits(server)
        speed = _flat_out(server)
        bare_speed = median(_bare(server) for _ in range(3))
    report.table(
        [database, "moves a second", "idle p99, ms", "p99 beside 1,000 spectators, ms"],
        [["Kingsite", speed, idle, busy], ["bare loop", bare_speed, "", ""]],
    )
    report.target("moves against the bare loop", speed / bare_speed, at_least=0.5)
    report.target("busy against idle p99", busy / idle, at_most=5)


def run() -> None:
    for database in ("SQLite", "PostgreSQL"):
        _measure(database)
