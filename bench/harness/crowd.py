"""Simulated players and visitors. Each kind acts at its own steady pace."""

import json
import random
import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, count, cycle
from typing import NamedTuple

from bench.harness import players
from bench.harness.players import Mover, Seat
from bench.harness.servers import Server
from bench.harness.wire import Client, Fetch
from tests.plays import WON
from tests.support.programs import wait_for

_PASSWORD = "a-long-walk-home"


class Work(NamedTuple):
    per_second: float
    step: Callable[[], object]


def run_for(
    client: Client, seconds: float, works: Iterable[Work], until: Callable[[], bool] | None = None
) -> None:
    """Each work's steps come at random times, whether or not earlier ones have been answered."""
    chance, works = random.Random(0), list(works)
    rates, due = [work.per_second for work in works], time.monotonic()
    end = due + seconds
    while works and (due := due + chance.expovariate(sum(rates))) < end:
        client.poll(0)
        client.run_for(due - time.monotonic())
        if until and until():
            return
        chance.choices(works, rates)[0].step()
    client.run_for(end - time.monotonic())


def moving(movers: list[Mover], every: float = 1) -> Work:
    """A player whose last move has no answer yet misses a turn."""
    turns = cycle(movers)

    def step() -> None:
        if (mover := next(turns)).is_ready:
            mover.move()

    return Work(len(movers) / every, step)


def hinted_actions() -> Iterator[bytes]:
    return (json.dumps({"type": "hint", "version": version}).encode() for version in count())


def racers(client: Client, server: Server, races: int, size: int) -> list[Mover]:
    """Players of running races on the reference deal, each of whom also watches their race."""
    seats = players.seats(server, races * size)
    made = []
    for seat, (race, game) in zip(seats, server.call(_race, seats, size), strict=True):
        client.open(server.port, f"/ws/races/{race}/", players.address())
        made.append(Mover(client, server, Seat(game, seat.cookie), players.winning_actions()))
    client.run_until(lambda: all(mover.is_ready for mover in made))
    return made


def _race(seats: list[Seat], size: int) -> list[tuple[str, str]]:
    from django.db import transaction
    from django.utils import timezone

    from game.models import Game, Race, Racer

    with transaction.atomic():
        first = Racer.objects.count()
        for index, seat in enumerate(seats):
            if index % size == 0:
                fields = {"seed": WON["seed"], "starts_at": timezone.now()}
                race = Race.objects.create(status="countdown", **fields)
            Racer.objects.create(race=race, player=Game.objects.get(pk=seat.game).player)
    wait_for(lambda: not Race.objects.filter(status="countdown").exists(), seconds=120)
    return list(Racer.objects.values_list("race", "game")[first:])


def _accounts(number: int) -> list[str]:
    from django.contrib.auth.hashers import make_password

    from game.models import Player

    password = make_password(_PASSWORD)
    names = [f"returning{index}" for index in range(number)]
    for name in names:
        Player.objects.create(username=name, password=password)
    return names


class Visitors:
    """Visitors who use HTTP. Half of them are logged in."""

    def __init__(self, client: Client, server: Server) -> None:
        self._client, self._port = client, server.port
        self._seats = players.seats(server, 20)
        self._names = cycle(server.call(_accounts, 100))
        self._cookies = cycle(chain.from_iterable(("", seat.cookie) for seat in self._seats))
        game = f"/games/{self._seats[0].game}/"
        self._paths = cycle(
            ["/", "/", "/leaderboard/", "/players/bench0/", "/daily/", "/rules/", game]
        )
        self.pages: list[Fetch] = []
        self.others: list[Fetch] = []

    def view(self, path: str | None = None) -> Fetch:
        self.pages.append(self._fetch(path or next(self._paths), Cookie=next(self._cookies)))
        return self.pages[-1]

    def log_in(self) -> Fetch:
        csrf = secrets.token_hex(16)
        form = f"login={next(self._names)}&password={_PASSWORD}&csrfmiddlewaretoken={csrf}"
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        cookie = f"csrftoken={csrf}"
        self.others.append(self._fetch("/accounts/login/", form, Cookie=cookie, **headers))
        return self.others[-1]

    def enter(self, tournament: str, seat: Seat) -> Fetch:
        headers = seat.headers()
        self.others.append(self._fetch(f"/api/v1/tournaments/{tournament}/games", "", **headers))
        return self.others[-1]

    def analyse(self, game_id: str) -> None:
        self.others.append(self._fetch(f"/api/v1/games/{game_id}/analysis"))

    def are_answered(self) -> bool:
        return all(fetch.status for fetch in chain(self.pages, self.others))

    def _fetch(self, path: str, body: str | None = None, **headers: str) -> Fetch:
        headers |= {"Accept-Encoding": "gzip, br", **players.address()}
        return self._client.fetch(self._port, path, headers, body)
