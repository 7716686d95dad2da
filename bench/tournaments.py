"""A result and a page of standings with 1,000 entrants on 20 deals, beside the same with 10."""

import json
import random
from statistics import median

from bench.harness import players, report
from bench.harness.players import Seat
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client, Fetch

_ENTRANTS, _DEALS = (10, 1000), 20
#: So many entrants play their deals while it measures. The others have played them all.
_PLAYING = 3


def fill(seats: list[Seat], entrants: int) -> str:
    """For `Server.call`: a tournament that all entrants but `seats` have played to the end."""
    from django.db import transaction

    from game.models import Entrant, Game, Player
    from game.models.notation import write_score

    dice = random.Random(0)
    with transaction.atomic():
        made = players.tournament(_DEALS)
        for number in range(entrants - len(seats)):
            player = Player.objects.create_user(f"in{entrants}-{number}")
            results = [(dice.randrange(52), dice.randrange(4)) for _ in range(_DEALS)]
            marks = "".join(write_score(*result) for result in results)
            Entrant.objects.create(tournament_id=made, player=player, scores=marks)
            over = {"outcome": "resigned", "time_ms": 0, "finished_at": player.date_joined}
            Game.objects.bulk_create(
                Game(
                    **over,
                    kind="tournament",
                    tournament_id=made,
                    player=player,
                    seed=f"{made}-{deal}".lower(),
                    rules="lives",
                    score=score,
                    lives=lives,
                    result_version=0,
                )
                for deal, (score, lives) in enumerate(results)
            )
    return made


def _count_queries(seat: Seat, made: str) -> list[int]:
    from django.db import connection
    from django.test import Client as Browser
    from django.test.utils import CaptureQueriesContext

    browser, counts = Browser(headers={"Cookie": seat.cookie, "Host": "localhost"}), []
    game = browser.post(f"/api/v1/tournaments/{made}/games").json()["id"]
    resign = {"type": "resign", "version": 0}
    for ask in (
        lambda: browser.post(f"/api/v1/games/{game}/actions", resign, "application/json"),
        lambda: browser.get(f"/api/v1/tournaments/{made}"),
        lambda: browser.get(f"/tournaments/{made}/"),
    ):
        with CaptureQueriesContext(connection) as queries:
            ask()
        counts.append(len(queries))
    return counts


def _turn(client: Client, server: Server, seat: Seat, made: str) -> list[float]:
    """The milliseconds of a result, of the standings in the API, and of their page."""

    def ask(path: str, body: str | None = None) -> Fetch:
        fetch = client.fetch(server.port, path, seat.headers(), body)
        client.run_until(lambda: bool(fetch.status))
        if fetch.status not in (200, 201):
            raise RuntimeError(f"{path} gave {fetch.status}")
        return fetch

    state = ask(f"/api/v1/tournaments/{made}/games", "").answer.partition(b"\r\n\r\n")[2]
    asked = [
        ask(f"/api/v1/games/{json.loads(state)['id']}/actions", '{"type":"resign","version":0}'),
        ask(f"/api/v1/tournaments/{made}"),
        ask(f"/tournaments/{made}/"),
    ]
    return [fetch.seconds * 1e3 for fetch in asked]


def run() -> None:
    for database in ("SQLite", "PostgreSQL"):
        with kingsite(postgres=database == "PostgreSQL") as server:
            client, seats = Client(), players.seats(server, _PLAYING)
            made = [server.call(fill, seats, entrants) for entrants in _ENTRANTS]
            turns = [
                [_turn(client, server, seat, each) for each in made]
                for seat in seats * (_DEALS - 1)
            ]
            counts = [server.call(_count_queries, seats[0], each) for each in made]
        rows = []
        for at, what in enumerate(("a result", "standings, API", "standings, page")):
            few, many = (median(turn[size][at] for turn in turns) for size in (0, 1))
            rows.append((what, few, many, many / few, counts[0][at], counts[1][at]))
        report.table([database, "ms with 10", "with 1,000", "ratio", "queries", "and"], rows)
        report.target("worst ratio", max(row[3] for row in rows), at_most=3)
        report.target("further queries", max(row[5] - row[4] for row in rows), at_most=0)
