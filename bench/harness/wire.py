"""A minimal client on one thread, so that it costs less than the servers that it measures."""

import selectors
import socket
import struct
import time
from collections.abc import Callable, Iterable

_TEXT, _CLOSE, _PING, _PONG = 0x81, 0x88, 0x89, 0x8A
_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n{headers}\r\n"
)


class Wire:
    """One socket. `last` is its newest message; `on_message` is called with each."""

    __slots__ = ("_buffer", "is_open", "last", "on_message", "received", "socket")

    def __init__(self, port: int, path: str, headers: dict[str, str]) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.socket.sendall(_HANDSHAKE.format(path=path, port=port, headers=lines).encode())
        self.is_open = False
        self.last = b""
        #: Bytes so far.
        self.received = 0
        self.on_message: Callable[[Wire, bytes], None] | None = None
        self._buffer = b""

    def send(self, payload: bytes, opcode: int = _TEXT) -> None:
        size = len(payload)
        length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0xFE, size)
        # A mask of zeros leaves the payload as it is.
        self.socket.sendall(bytes([opcode]) + length + b"\0\0\0\0" + payload)

    def read(self) -> None:
        chunk = self.socket.recv(65536)
        if not chunk:
            raise ConnectionError("the server has closed a socket")
        self.received += len(chunk)
        data = self._buffer + chunk if self._buffer else chunk
        if not self.is_open and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            if not head.startswith(b"HTTP/1.1 101"):
                raise ConnectionError(f"the server has refused a socket: {head[:40]!r}")
            self.is_open = True
        self._buffer = self._frames(data) if self.is_open else data

    def _frames(self, data: bytes) -> bytes:
        """Handles the whole frames in `data`, and returns the rest."""
        while len(data) >= 2:
            size, start = data[1], 2
            if size >= 126:
                start = 4 if size == 126 else 10
                size = int.from_bytes(data[2:start])
            if len(data) < start + size:
                break
            opcode, payload, data = data[0], data[start : start + size], data[start + size :]
            if opcode == _TEXT:
                self.last = payload
                if self.on_message:
                    self.on_message(self, payload)
            elif opcode == _PING:
                self.send(payload, _PONG)
            elif opcode == _CLOSE:
                raise ConnectionError(f"the server has closed a socket: {payload!r}")
        return data


class Fetch:
    """One HTTP request on a connection of its own. `status` is 0 until the whole answer is in."""

    def __init__(self, port: int, path: str, headers: dict[str, str], body: str | None) -> None:
        self.status, self.seconds, self.answer = 0, 0.0, b""
        self._sent_at = time.perf_counter()
        self.socket = socket.create_connection(("127.0.0.1", port))
        headers = {"Host": f"127.0.0.1:{port}", "Connection": "close", **headers}
        if body is not None:
            headers["Content-Length"] = str(len(body))
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        method = "GET" if body is None else "POST"
        self.socket.sendall(f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body or ''}".encode())

    def read(self) -> bool:
        """Returns whether the answer is complete."""
        self.answer += (chunk := self.socket.recv(65536))
        if not chunk:
            self.status = int(self.answer[9:12] or 599)
            self.seconds = time.perf_counter() - self._sent_at
        return not chunk


class Client:
    """Any number of sockets, read in one loop."""

    def __init__(self) -> None:
        self._selector = selectors.DefaultSelector()

    def open(self, port: int, path: str, headers: dict[str, str] | None = None) -> Wire:
        """Sends the handshake. Its answer is read by `run_until`."""
        wire = Wire(port, path, headers or {})
        self._selector.register(wire.socket, selectors.EVENT_READ, wire)
        return wire

    def fetch(
        self, port: int, path: str, headers: dict[str, str], body: str | None = None
    ) -> Fetch:
        fetch = Fetch(port, path, headers, body)
        self._selector.register(fetch.socket, selectors.EVENT_READ, fetch)
        return fetch

    def run_until(self, done: Callable[[], object], *, seconds: float = 120) -> None:
        deadline = time.monotonic() + seconds
        while not done():
            if time.monotonic() > deadline:
                raise TimeoutError(f"the server took more than {seconds} s")
            self.poll(0.05)

    def run_for(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.poll(left)

    def poll(self, seconds: float) -> None:
        for key, _ in self._selector.select(seconds):
            if key.data.read():
                self.drop([key.data])

    def drop(self, wires: Iterable[Wire | Fetch]) -> None:
        """Cuts connections, as a network would, and without leaving their ports in use."""
        for wire in wires:
            self._selector.unregister(wire.socket)
            wire.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            wire.socket.close()

    def close(self) -> None:
        self.drop([key.data for key in self._selector.get_map().values()])
        self._selector.close()
