"""A move's wait while a tournament with 1,000 entrants and 600 unfinished games is closed."""

import time

from bench import tournaments
from bench.harness import players, report
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client

_ENTRANTS, _UNFINISHED = 1000, 600
_MOVERS, _PAUSE = 20, 0.02


def _open_games(tournament_id: str, seats: list[players.Seat]) -> None:
    from django.db import transaction

    from game.core.viewers import Viewer
    from game.models import Game
    from game.tournaments.services import enter

    own = Game.objects.filter(pk__in=[seat.game for seat in seats])
    with transaction.atomic():
        for player_id in own.values_list("player", flat=True):
            enter(viewer=Viewer(player_id), tournament_id=tournament_id)


def _end_at(tournament_id: str, at: float) -> None:
    from datetime import UTC, datetime

    from game.models import Game, Tournament

    end = datetime.fromtimestamp(at, UTC)
    Game.objects.filter(tournament=tournament_id, outcome="").update(deadline=end, closes_at=end)
    Tournament.objects.filter(pk=tournament_id).update(ends_at=end)


def _is_closed(client: Client, server: Server, tournament_id: str) -> bool:
    fetch = client.fetch(server.port, f"/api/v1/tournaments/{tournament_id}", {})
    client.run_until(lambda: bool(fetch.status))
    return b'"finished"' in fetch.answer


def _waits(client: Client, movers: list[players.Mover]) -> list[float]:
    """Each player makes one move. Returns the waits in ms."""
    for mover in movers:
        client.run_for(_PAUSE)
        client.run_until(lambda: mover.is_ready)  # noqa: B023
        mover.move()
    client.run_until(lambda: all(mover.is_ready for mover in movers))
    return [mover.waits[-1] * 1e3 for mover in movers]


def _measure(server: Server) -> tuple[list[float], list[float], float]:
    client, entrants = Client(), players.seats(server, _UNFINISHED)
    made = server.call(tournaments.fill, [], _ENTRANTS - _UNFINISHED)
    server.call(_open_games, made, entrants)
    movers = players.movers(client, server, _MOVERS, players.endless_actions)
    server.call(_end_at, made, end := time.time() + 20)
    quiet: list[float] = []
    while time.time() < end - 1:
        quiet += _waits(client, movers)
        _is_closed(client, server, made)
    closing = _waits(client, movers)
    while not _is_closed(client, server, made):
        closing += _waits(client, movers)
    seconds = time.time() - end
    # Seeds are still being shown for a moment after the close.
    while time.time() < end + seconds + 3:
        closing += _waits(client, movers)
    return quiet, closing, seconds


def run() -> None:
    rows: list[tuple[str, float, float, float, float, float]] = []
    for database in ("SQLite", "PostgreSQL"):
        with kingsite(postgres=database == "PostgreSQL") as server:
            quiet, closing, seconds = _measure(server)
        before, during = (report.percentile(waits, 99) for waits in (quiet, closing))
        rows.append((database, before, during, during / before, max(closing), seconds))
    report.table(["", "quiet p99, ms", "closing", "ratio", "longest", "seconds to close"], rows)
    report.target("worst ratio", max(row[3] for row in rows), at_most=5)
