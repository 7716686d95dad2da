"""A whole move to 1,000 spectators at a person's pace, beside servers that only pass it on.

Kingsite checks and stores each move of a won game, and works out the odds, the remarks and one
spectator's guesses. All that counts, with the advisor's process. Each peer is then handed the
finished messages. The servers take turns, so that a noisy moment hits them all.
"""

import contextlib
import json
import sys
import time
from statistics import median

from bench.harness import players, report
from bench.harness.servers import Server, cpu_seconds, kingsite
from bench.harness.wire import Client, Wire
from game.engine import Position
from tests.plays import WON, reference_line
from tests.support.programs import Redis, find

_CROWD = 1000
#: A server's turn lasts at least this many seconds.
_PACE = 0.3
#: The textbook consumer is so slow that it gets only one move in so many.
_TEXTBOOK_EVERY = 8


class Audience:
    """One server's spectators."""

    def __init__(self, server: Server, client: Client, path: str) -> None:
        self._server, self._client = server, client
        before = server.memory()
        self.crowd = players.spectators(client, server.port, path, _CROWD, batch=40)
        client.run_for(1.5)
        self.bytes_each = (server.memory() - before) / _CROWD
        for wire in self.crowd:
            wire.on_message = self._note
        #: What one of them got for the last move.
        self.messages: list[bytes] = []
        self.waits: list[float] = []
        self.cpu: list[float] = []
        self._states = self._others = 0

    def watch(self, sender: Wire, *sent: bytes, expected: int = 1) -> None:
        self.messages, self._states, self._others = [], 0, 0
        cpu, began = self._cpu(), time.perf_counter()
        for message in sent:
            sender.send(message)
        self._client.run_until(lambda: self._states == _CROWD)
        self.waits.append(time.perf_counter() - began)
        self._client.run_until(lambda: self._states + self._others >= expected * _CROWD)
        self._client.run_for(began + _PACE - time.perf_counter())
        self.cpu.append(self._cpu() - cpu)

    def _cpu(self) -> float:
        family = [self._server.process, *self._server.process.children(recursive=True)]
        return sum(cpu_seconds(each.pid) for each in family)

    def _note(self, wire: Wire, message: bytes) -> None:
        is_state = message.startswith(b'{"type":"state"')
        self._states, self._others = self._states + is_state, self._others + (not is_state)
        if wire is self.crowd[0]:
            self.messages.append(message)


def _guess(wire: Wire, position: Position, version: int) -> None:
    if position.card:
        cell = position.legal_moves[-1].cells[0]
        wire.send(json.dumps({"type": "guess", "version": version, "cell": cell}).encode())


def run() -> None:
    with contextlib.ExitStack() as stack:
        client = stack.enter_context(contextlib.closing(Client()))

        def peer(*command: str, **env: str) -> tuple[Audience, Wire]:
            server = stack.enter_context(contextlib.closing(Server(command, env)))
            [sender] = players.spectators(client, server.port, "/", 1)
            return Audience(server, client, "/"), sender

        site, node = stack.enter_context(kingsite()), str(find("node", package="nodejs npm"))
        redis = stack.enter_context(contextlib.closing(Redis()))
        daphne = [sys.executable, "-m", "daphne", "-v0", "--ping-interval", "3600"]
        textbook = peer(*daphne, "bench.peers.textbook:application", "-p", REDIS_URL=redis.url)
        ws, bare = peer(node, "bench/peers/ws.js"), peer(sys.executable, "bench/peers/bare.py")
        [mover] = players.movers(client, site, 1, players.winning_actions)
        ours, counts = Audience(site, client, mover.path), []
        moves = zip(reference_line(WON), players.winning_actions(), strict=True)
        for version, ((before, _, _), action) in enumerate(moves):
            _guess(ours.crowd[-1], before, version)
            ours.watch(mover.wire, action)
            counts.append(len(sent := list(ours.messages)))
            ws[0].watch(ws[1], *sent, expected=len(sent))
            bare[0].watch(bare[1], *sent, b"", expected=len(sent))
            if version % _TEXTBOOK_EVERY == 0:
                textbook[0].watch(textbook[1], *sent, expected=len(sent))
    peers = {"Node ws": ws[0], "a bare send": bare[0], "textbook Channels": textbook[0]}
    rows = {
        name: [median(it.waits) * 1e3, sum(it.cpu) / len(it.cpu) * 1e3, it.bytes_each / 1e3]
        for name, it in ({"Kingsite": ours} | peers).items()
    }
    header = ["server", "ms to the last", "CPU for a move, ms", "KB for each spectator"]
    report.table(header, [[name, *row] for name, row in rows.items()])
    print(f"A move has {sum(counts) / len(counts):.1f} messages.")
    report.target("CPU against Node ws", rows["Kingsite"][1] / rows["Node ws"][1], at_most=0.8)
