"""Accounts that play the reference win over their sockets, and crowds that watch them."""

import json
import random
import secrets
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from ipaddress import IPv4Address
from itertools import count
from typing import NamedTuple

from bench.harness import report
from bench.harness.servers import Server
from bench.harness.wire import Client, Wire
from tests.plays import WON, message_of

#: The moves of the reference win.
MOVES = len(WON["steps"])
PACED_SECONDS = 20

_addresses = count(1)


class Seat(NamedTuple):
    game: str
    cookie: str

    def headers(self) -> dict[str, str]:
        """The headers that this player needs for a POST."""
        csrf = secrets.token_hex(16)
        return {"Cookie": f"{self.cookie}; csrftoken={csrf}", "X-CSRFToken": csrf}


def address() -> dict[str, str]:
    """A header that gives someone an address of their own, if the server trusts this proxy."""
    return {"X-Forwarded-For": str(IPv4Address("10.0.0.0") + next(_addresses))}


def seats(server: Server, number: int) -> list[Seat]:
    """New accounts, each logged in and with the reference deal in front of it."""
    return server.call(_make_seats, number)


def _make_seats(number: int) -> list[Seat]:
    from django.db import transaction
    from django.test import Client as Browser

    from game.core.viewers import Viewer
    from game.models import Player
    from game.play.starting import start_game

    made = []
    with transaction.atomic():
        first = Player.objects.count()
        for index in range(first, first + number):
            player, browser = Player.objects.create_user(f"bench{index}"), Browser()
            browser.force_login(player)
            game, _ = start_game(viewer=Viewer(player.pk), kind="seed", seed=WON["seed"])
            made.append(Seat(game.id, f"sessionid={browser.cookies['sessionid'].value}"))
    return made


def finished_games(games_wanted: int) -> list[str]:
    """For `Server.call`: the ids of games that can be analysed."""
    from django.db import transaction
    from django.test import Client as Browser, override_settings

    from game.engine.players import centre_first
    from game.models import Game

    browser, games = Browser(headers={"Host": "localhost"}), []
    # These are guests' games, because the advisor would review an account's in the background.
    for number in range(games_wanted):
        with transaction.atomic(), override_settings(KINGSITE_RATE_LIMITS=False):
            options = {"seed": str(number)}
            games.append(browser.post("/api/v1/games", options, "application/json").json()["id"])
            while not (game := Game.objects.get(pk=games[-1])).position.is_over:
                move = message_of(centre_first(game.position.view), game.version)
                browser.post(f"/api/v1/games/{game.id}/actions", move, "application/json")
    return games


def tournament(deals: int) -> str:
    """For `Server.call`: the id of one that has just started."""
    from django.utils import timezone

    from game.models import Tournament

    now = timezone.now()
    made = Tournament(name="Cup", starts_at=now, ends_at=now + timedelta(days=2))
    made.seeds = [f"{made.id}-{deal}".lower() for deal in range(deals)]
    made.save()
    return str(made.id)


def judge_again(at: float) -> float:
    """For `Server.call`: from that time, has all results judged again. Gives how many a second."""
    from game.models import Game
    from game.models.games import TO_ANALYSE

    time.sleep(max(0, at - time.time()))
    began = time.monotonic()
    queued = Game.objects.filter(review__isnull=False).update(to_analyse=True)
    while (left := Game.objects.filter(TO_ANALYSE).count()) and time.monotonic() < began + 30:
        time.sleep(0.25)
    return (queued - left) / (time.monotonic() - began)


def winning_actions() -> Iterator[bytes]:
    for version, step in enumerate(WON["steps"]):
        yield json.dumps(message_of(step, version)).encode()


def endless_actions() -> Iterator[bytes]:
    """Plays into the middle game, and then undoes and repeats one move for ever."""
    middle = 30
    for version in count():
        step = WON["steps"][min(version, middle)]
        undo = version > middle and (version - middle) % 2
        action = {"type": "undo", "version": version} if undo else message_of(step, version)
        yield json.dumps(action).encode()


def marker(version: int) -> bytes:
    """Bytes that occur only in the state of this version."""
    return b'"version":%d,' % version


class Mover:
    """A player's socket. `waits` has the seconds from each move to its answer."""

    def __init__(
        self, client: Client, server: Server, seat: Seat, actions: Iterator[bytes]
    ) -> None:
        self.path = f"/ws/games/{seat.game}/"
        self.wire = client.open(server.port, self.path, {"Cookie": seat.cookie, **address()})
        self.wire.on_message = self._on_message
        self.version = -1
        self.waits: list[float] = []
        self.on_answer: Callable[[Mover], None] | None = None
        self._actions = actions
        self._sent = b""
        self._sent_at: float | None = None

    @property
    def is_ready(self) -> bool:
        return self.version >= 0 and self._sent_at is None

    def move(self) -> None:
        """Sends the next action, if there is one."""
        if action := next(self._actions, None):
            self._sent, self._sent_at = action, time.perf_counter()
            self.wire.send(action)

    def _on_message(self, wire: Wire, message: bytes) -> None:
        if message.startswith(b'{"type":"error","code":"unavailable"'):
            wire.send(self._sent)
        elif message.startswith(b'{"type":"error"'):
            raise RuntimeError(f"a move was refused: {message.decode()}")
        if message.startswith(b'{"type":"state"') and marker(self.version + 1) in message:
            self.version += 1
            if self._sent_at is not None:
                self.waits.append(time.perf_counter() - self._sent_at)
                self._sent_at = None
                if self.on_answer:
                    self.on_answer(self)


def movers(
    client: Client, server: Server, number: int, actions: Callable[[], Iterator[bytes]]
) -> list[Mover]:
    made = [Mover(client, server, seat, actions()) for seat in seats(server, number)]
    client.run_until(lambda: all(mover.is_ready for mover in made))
    return made


def flat_out(client: Client, movers: list[Mover], moves: int) -> float:
    """Moves a second while each player makes so many, each as soon as the last is answered."""
    goal, left = movers[0].version + moves, len(movers) * moves

    def go_on(mover: Mover) -> None:
        nonlocal left
        left -= 1
        if mover.version < goal:
            mover.move()

    start = time.perf_counter()
    for mover in movers:
        mover.on_answer = go_on
        mover.move()
    client.run_until(lambda: not left, seconds=300)
    return len(movers) * moves / (time.perf_counter() - start)


def skip_analyses(server: Server) -> None:
    """Keeps the server from analysing finished games, which would slow the next measurement."""
    server.call(_skip_analyses)


def _skip_analyses() -> None:
    from game.models import Game

    Game.objects.update(to_analyse=False)


def paced(client: Client, movers: list[Mover], *, every: float) -> float:
    """The p99 of a move's wait in ms, while each player moves at a steady pace of their own."""
    chance = random.Random(0)
    turns = sorted(
        (offset + turn * every, index)
        for index, offset in enumerate(chance.random() * every for _ in movers)
        for turn in range(int(PACED_SECONDS / every))
    )
    start = time.monotonic()
    for due, index in turns:
        client.run_for(start + due - time.monotonic())
        client.run_until(lambda: movers[index].is_ready)  # noqa: B023
        movers[index].move()
    client.run_until(lambda: all(mover.is_ready for mover in movers))
    return report.percentile((wait for mover in movers for wait in mover.waits), 99) * 1e3


def spectators(
    client: Client, port: int, path: str, number: int, *, batch: int = 200
) -> list[Wire]:
    """Sockets that have each had their first message."""
    wires: list[Wire] = []
    while len(wires) < number:
        new = [client.open(port, path, address()) for _ in range(min(batch, number - len(wires)))]
        client.run_until(lambda: all(wire.last for wire in new))  # noqa: B023
        wires += new
    return wires
