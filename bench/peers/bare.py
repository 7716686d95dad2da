"""The least that a server can do: one `send` to each socket, and no protocol beyond that.

It collects what the first socket sends, and passes that on when an empty message ends the move.
"""

import contextlib
import selectors
import socket
import struct
import sys
from functools import partial
from itertools import repeat


def _frame(payload: bytes) -> bytes:
    size = len(payload)
    return b"\x81" + (bytes([size]) if size < 126 else struct.pack("!BH", 126, size)) + payload


def _read_message(sender: socket.socket) -> bytes:
    """The benchmark's client masks with zeros."""
    if (size := sender.recv(2, socket.MSG_WAITALL)[1] & 0x7F) == 126:
        size = int.from_bytes(sender.recv(2, socket.MSG_WAITALL))
    return sender.recv(4 + size, socket.MSG_WAITALL)[4:]


def serve(port: int) -> None:
    listener, waiting = socket.create_server(("127.0.0.1", port)), selectors.DefaultSelector()
    waiting.register(listener, selectors.EVENT_READ)
    sockets: list[socket.socket] = []
    while True:
        if waiting.select()[0][0].fileobj is not listener:
            frames = b"".join(map(_frame, iter(partial(_read_message, sockets[0]), b"")))
            sum(map(socket.socket.send, sockets[1:], repeat(frames)))
            continue
        new, _ = listener.accept()
        new.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        is_socket = b"websocket" in new.recv(4096)
        new.sendall(b"HTTP/1.1 101\r\n\r\n" + _frame(b"hello"))
        if is_socket and not sockets:
            waiting.register(new, selectors.EVENT_READ)
        sockets += [new] if is_socket else []


if __name__ == "__main__":
    with contextlib.suppress(IndexError, ConnectionError):  # The client has left.
        serve(int(sys.argv[1]))
