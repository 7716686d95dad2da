"""A move with 1,000 spectators who all guess, beside one with 1,000 who only watch.

Each audience has its own game of the reference deal, and the games take turns. Only the cards with
a choice of cells are timed. The player thinks for a second, and the guesses are spread over that
second up to the move. In a rush, they all come at once, just ahead of the move.
"""

import contextlib
import json
import time

from bench.harness import players, report
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client, Wire
from game.engine import Position
from game.engine.cards import MARKS
from tests.plays import WON, reference_line

_GAMES = 3
_THINKING = 1.0
#: The odds, the remarks and the guesses follow a state within this many seconds.
_AFTERMATH = 0.25


class Table:
    """One kind of audience, over several games."""

    def __init__(self, name: str, size: int, *, spread: float | None) -> None:
        """The guesses take `spread` seconds. With None, there are none."""
        self.name, self.size, self._spread = name, size, spread
        self.to_player: list[float] = []
        self.to_last: list[float] = []
        self.timed_messages = self._messages = self._missing = self._revealed = 0
        self._marker = b""

    def deal(self, client: Client, server: Server) -> None:
        self._client = client
        [self._mover] = players.movers(client, server, 1, players.winning_actions)
        self._crowd = players.spectators(client, server.port, self._mover.path, self.size)
        for wire in self._crowd:
            wire.on_message = self._count

    def leave(self) -> None:
        self._client.drop([*self._crowd, self._mover.wire])

    def play(self, position: Position) -> None:
        cells = [move.cells[0] for move in position.legal_moves]
        if not position.card or len({MARKS[cell] for cell in cells}) < 2:
            self._move()
            return
        self._client.run_for(_AFTERMATH)
        self._think(cells)
        self._messages = self._revealed = 0
        self.to_last.append(self._move())
        self.to_player.append(self._mover.waits[-1])
        self._client.run_for(_AFTERMATH)
        if self._spread is not None:
            self._client.run_until(lambda: self._revealed == self.size)
        self.timed_messages += self._messages

    def _think(self, cells: list[int]) -> None:
        end = time.monotonic() + _THINKING
        for index, wire in enumerate(self._crowd if self._spread is not None else ()):
            self._client.run_for(
                end - (self._spread or 0) * (1 - index / self.size) - time.monotonic()
            )
            guess = {
                "type": "guess",
                "version": self._mover.version,
                "cell": cells[index % len(cells)],
            }
            wire.send(json.dumps(guess).encode())
        self._client.run_for(end - time.monotonic())

    def _move(self) -> float:
        """The seconds until the last spectator has it."""
        self._marker, self._missing = players.marker(self._mover.version + 1), self.size
        start = time.perf_counter()
        self._mover.move()
        self._client.run_until(lambda: not self._missing and self._mover.is_ready)
        return time.perf_counter() - start

    def _count(self, wire: Wire, message: bytes) -> None:
        self._messages += 1
        self._revealed += message.startswith(b'{"type":"guesses"')
        self._missing -= message.startswith(b'{"type":"state"') and self._marker in message

    def figures(self) -> tuple[float, float, float]:
        """The p95 in ms to the player and to the last spectator, and the messages for a move."""
        player, last = (
            report.percentile(each, 95) * 1e3 for each in (self.to_player, self.to_last)
        )
        return player, last, self.timed_messages / len(self.to_last)


def run() -> None:
    watching = Table("1,000 watch", 1000, spread=None)
    guessing = Table("1,000 guess", 1000, spread=_THINKING)
    few = Table("250 guess", 250, spread=_THINKING)
    rush = Table("1,000 guess in a rush", 1000, spread=0)
    with kingsite() as server, contextlib.closing(Client()) as client:
        for tables in [[watching, guessing]] * _GAMES + [[few, rush]]:
            for table in tables:
                table.deal(client, server)
            for before, _, _ in reference_line(WON):
                for table in tables:
                    table.play(before)
            for table in tables:
                table.leave()
    header = ["audience", "moves", "p95 ms, player", "p95 ms, last spectator", "messages a move"]
    rows = [[t.name, len(t.to_last), *t.figures()] for t in (watching, guessing, few, rush)]
    report.table(header, rows)
    (player, last, _), (guessed_player, guessed_last, many) = watching.figures(), guessing.figures()
    report.target("the player's p95, against only watching", guessed_player / player, at_most=2)
    report.target("the last spectator's p95, against that", guessed_last / last, at_most=2)
    report.target("messages for four times the audience", many / few.figures()[2], at_most=4.4)
