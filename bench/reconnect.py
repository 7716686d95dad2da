"""2,000 logged-in sockets are cut and all come back at once, while a player keeps moving."""

import contextlib
import random
import time
from functools import partial
from statistics import median

from bench.harness import players, report
from bench.harness.players import Mover
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client, Wire

_SOCKETS = 2000
_GAMES = 200
_PACE = 0.02
#: Seconds by which a page that watches tries later than one that plays.
_PLAYERS_LEAD = 0.5


class _Crowd:
    """Each socket has an account of its own. The first of them play, and the others watch those."""

    def __init__(self, client: Client, server: Server) -> None:
        self._client, self._port = client, server.port
        self._seats = players.seats(server, _SOCKETS)
        [self._mover] = players.movers(client, server, 1, players.endless_actions)
        self._wires: list[Wire] = []
        self.come_back(lead=0)

    def come_back(self, *, lead: float) -> list[float]:
        """Seconds until the players and until all are back, and a move's p50 and worst, in ms."""
        self._client.drop(self._wires)
        self._client.run_for(1)
        self._wires, self._mover.waits, start = [], [], time.perf_counter()
        back: dict[int, float] = {}
        order = random.Random(0).sample(range(_SOCKETS), _SOCKETS)
        groups = (
            [order[:], []]
            if not lead
            else [[i for i in order if (i < _GAMES) == p] for p in (True, False)]
        )
        for delay, group in zip((0, lead), groups, strict=True):
            while time.perf_counter() < start + delay:
                _move_once(self._client, self._mover)
            for index in group:
                seat, path = self._seats[index], f"/ws/games/{self._seats[index % _GAMES].game}/"
                self._wires.append(
                    wire := self._client.open(self._port, path, {"Cookie": seat.cookie})
                )
                wire.on_message = partial(_note, back, index)
        # A refused or closed socket raises an error in the client.
        while len(back) < _SOCKETS:
            _move_once(self._client, self._mover)
        waits = self._mover.waits
        seconds = [max(back[index] for index in range(size)) - start for size in (_GAMES, _SOCKETS)]
        return [*seconds, median(waits) * 1e3, max(waits) * 1e3]


def _note(back: dict[int, float], index: int, _wire: Wire, _message: bytes) -> None:
    back.setdefault(index, time.perf_counter())


def _move_once(client: Client, mover: Mover) -> None:
    mover.move()
    client.run_until(lambda: mover.is_ready)
    client.run_for(_PACE)


def run() -> None:
    with kingsite() as server, contextlib.closing(Client()) as client:
        crowd = _Crowd(client, server)
        mixed, as_pages = crowd.come_back(lead=0), crowd.come_back(lead=_PLAYERS_LEAD)
    report.table(
        ["", "players back, s", "all back, s", "a move's p50, ms", "worst"],
        [["all at once", *mixed], ["as pages do", *as_pages]],
    )
