"""One game's moves to 1, 1,000 and 10,000 spectators, beside servers that only relay.

One move is in flight at a time. Kingsite checks it, commits it and builds the state; the peers
are handed that finished state. The servers take turns, so that a noisy moment hits them all.
A delivery is any one message to one spectator, and all of a server's CPU time is counted.
"""

import contextlib
import re
import sys
import time
from collections.abc import Iterator
from statistics import median

from bench.harness import players, report
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client, Wire
from tests.support.programs import MissingProgram, Redis, find

_RUNS, _ROUNDS = 5, 7
_MOVES_PER_ROUND = 30


class Contender:
    """One server, with a sender and its spectators."""

    def __init__(self, name: str, server: Server, client: Client) -> None:
        self.name, self.server, self.client = name, server, client
        self.crowd: list[Wire] = []
        self.times: list[float] = []
        self.cpu: list[float] = []
        self.client_cpu: list[float] = []
        self.version = 0
        self._marker = b""
        self._missing = self._deliveries = 0

    def join(self, number: int) -> list[Wire]:
        raise NotImplementedError

    def send(self) -> None:
        raise NotImplementedError

    def grow_to(self, size: int) -> float:
        """Returns the bytes that each new spectator takes in the server."""
        before = self.server.memory()
        new = self.join(size - len(self.crowd))
        for wire in new:
            wire.on_message = self._count
        self.crowd += new
        self.client.run_for(1.5)
        grown = self.server.memory() - before
        self.play(5)
        self.times, self.cpu, self.client_cpu = [], [], []
        return grown / len(new)

    def play(self, moves: int) -> None:
        self.client.poll(0)
        self._deliveries = 0
        cpu, own_cpu = self.server.cpu_seconds(), time.process_time()
        for _ in range(moves):
            self.version += 1
            self._marker, self._missing = players.marker(self.version), len(self.crowd)
            start = time.perf_counter()
            self.send()
            self.client.run_until(lambda: not self._missing)
            self.times.append(time.perf_counter() - start)
        # Kingsite follows the last state with its odds, which must not escape the count.
        self.client.run_for(0.15)
        self.client_cpu.append((time.process_time() - own_cpu) / self._deliveries)
        self.cpu.append((self.server.cpu_seconds() - cpu) / self._deliveries)

    def _count(self, wire: Wire, message: bytes) -> None:
        self._deliveries += 1
        if self._marker in message and b'"board"' in message:
            self._missing -= 1


class Kingsite(Contender):
    def __init__(self, name: str, server: Server, client: Client) -> None:
        super().__init__(name, server, client)
        [self._mover] = players.movers(client, server, 1, players.endless_actions)
        while self._mover.version < 32:
            self.send()
            client.run_until(lambda: self._mover.is_ready)
        self.version, self.state = self._mover.version, self._mover.wire.last

    def join(self, number: int) -> list[Wire]:
        return players.spectators(self.client, self.server.port, self._mover.path, number)

    def send(self) -> None:
        self.client.run_until(lambda: self._mover.is_ready)
        self._mover.move()


class Peer(Contender):
    def __init__(self, name: str, server: Server, client: Client, state: bytes) -> None:
        super().__init__(name, server, client)
        self._state = state
        [self._sender] = self.join(1)

    def join(self, number: int) -> list[Wire]:
        return players.spectators(self.client, self.server.port, "/", number, batch=40)

    def send(self) -> None:
        self._sender.send(self.wrap(re.sub(rb'"version":\d+,', self._marker, self._state)))

    def wrap(self, state: bytes) -> bytes:
        return state


class SocketIo(Peer):
    def join(self, number: int) -> list[Wire]:
        path = "/socket.io/?EIO=4&transport=websocket"
        wires = players.spectators(self.client, self.server.port, path, number)
        for wire in wires:
            wire.send(b"40")
        self.client.run_until(lambda: all(wire.last.startswith(b"40") for wire in wires))
        return wires

    def wrap(self, state: bytes) -> bytes:
        return b'42["state",%s]' % state


@contextlib.contextmanager
def _contenders() -> Iterator[list[Contender]]:
    with contextlib.ExitStack() as stack:

        def client() -> Client:
            return stack.enter_context(contextlib.closing(Client()))

        def serve(*command: str, **env: str) -> Server:
            return stack.enter_context(contextlib.closing(Server(command, env)))

        ours = Kingsite("Kingsite", stack.enter_context(kingsite()), client())
        redis = stack.enter_context(contextlib.closing(Redis()))
        daphne = [sys.executable, "-m", "daphne", "-v0", "--ping-interval", "3600"]
        textbook = serve(*daphne, "bench.peers.textbook:application", "-p", REDIS_URL=redis.url)
        contenders = [ours, Peer("textbook Channels", textbook, client(), ours.state)]
        try:
            node = str(find("node", package="nodejs npm"))
        except MissingProgram as error:
            print(f"Without the Node peers: {error}")
        else:
            contenders += [
                Peer("Node ws", serve(node, "bench/peers/ws.js"), client(), ours.state),
                SocketIo("Socket.IO", serve(node, "bench/peers/socketio.js"), client(), ours.state),
            ]
        print(f"A state is {len(ours.state)} bytes.")
        yield contenders


def _measure(contenders: list[Contender], size: int) -> dict[str, tuple[float, float, float]]:
    """For each server: milliseconds to the last spectator, µs per delivery, KB per spectator."""
    memory = {contender.name: contender.grow_to(size) / 1000 for contender in contenders}
    for _ in range(_ROUNDS):
        for contender in contenders:
            slow = size > 1000 or (size > 1 and contender.name.startswith("textbook"))
            contender.play(_MOVES_PER_ROUND // 10 if slow else _MOVES_PER_ROUND)
    figures = {
        s.name: (median(s.times) * 1e3, median(s.cpu) * 1e6, memory[s.name]) for s in contenders
    }
    header = ["ms to the last", "server µs per delivery", "KB each", "client µs per delivery"]
    report.table(
        [f"{size:,} watching", *header],
        [
            [
                s.name,
                *figures[s.name][:2],
                memory[s.name] if size > 1 else "",
                median(s.client_cpu) * 1e6,
            ]
            for s in contenders
        ],
    )
    return figures


def _against_ws() -> float:
    """One run, with new processes: the ratio of the CPU times per delivery."""
    command = [str(find("node", package="nodejs npm")), "bench/peers/ws.js"]
    with contextlib.ExitStack() as stack:
        site = stack.enter_context(kingsite())
        node = stack.enter_context(contextlib.closing(Server(command)))
        clients = [stack.enter_context(contextlib.closing(Client())) for _ in range(2)]
        ours = Kingsite("Kingsite", site, clients[0])
        figures = _measure([ours, Peer("Node ws", node, clients[1], ours.state)], 1000)
    return figures["Kingsite"][1] / figures["Node ws"][1]


def run() -> None:
    with _contenders() as contenders:
        _measure(contenders, 1)
        thousand = _measure(contenders, 1000)
        for contender in contenders[1:]:
            contender.client.drop(contender.crowd)
        _, crowd_cpu, crowd_memory = _measure(contenders[:1], 10_000)["Kingsite"]
    wait, cpu, memory = thousand.pop("Kingsite")
    report.target(
        "times faster than the textbook", thousand.pop("textbook Channels")[0] / wait, at_least=20
    )
    if thousand:
        report.target(
            "CPU per delivery, against Socket.IO", cpu / thousand["Socket.IO"][1], at_most=1
        )
        ratios = sorted(_against_ws() for _ in range(_RUNS))
        runs = ", ".join(f"{ratio:.2f}" for ratio in ratios)
        report.target(f"against Node ws, the median of {runs}", median(ratios), at_most=0.9)
    report.target("KB per spectator, of 1,000", memory, at_most=40)
    report.target("KB per spectator, of 10,000", crowd_memory, at_most=30)
    report.target("CPU per delivery at 10,000, against 1,000", crowd_cpu / cpu, at_most=1.5)
