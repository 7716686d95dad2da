"""The fast way to a socket: a frame is built once, and written straight to each connection.

This reads internals of Twisted and Autobahn, whose versions are pinned for that reason. It
writes only while Twisted has nothing waiting for the connection, so bytes never change order.
"""

import asyncio
import socket
import struct
import time
from collections.abc import Sequence
from itertools import repeat
from typing import Any, Self

from autobahn.websocket.protocol import WebSocketProtocol
from twisted.internet import tcp

from game.hub.outlets import PATIENCE, Message, Outlet
from game.runtime.metrics import DROPPED_READERS

_RETRY_AFTER = 0.05
_TEXT_FRAME = 0x81
# Left alone, the kernel would hold megabytes of old states for a reader who has fallen behind.
_KERNEL_BUFFER = 32 * 1024
_send = socket.socket.send
_OPEN = WebSocketProtocol.STATE_OPEN


def _frame(text: str) -> bytes:
    payload = text.encode()
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _TEXT_FRAME, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _TEXT_FRAME, 126, size) + payload
    return struct.pack("!BBQ", _TEXT_FRAME, 127, size) + payload


class DirectOutlet(Outlet):
    """Daphne would buffer without end for a slow reader. This keeps one message of each slot."""

    __slots__ = ("_is_clear", "_protocol", "_socket", "_stalled_since", "_transport", "_waiting")

    def __init__(self, protocol: Any) -> None:
        self._protocol = protocol
        self._transport = protocol.transport
        self._socket = protocol.transport.socket
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)
        #: Whether the socket is open, and Twisted is known to have nothing waiting for it.
        self._is_clear = False
        #: None unless the reader has fallen behind.
        self._waiting: dict[str, Message] | None = None
        self._stalled_since = 0.0

    @staticmethod
    def suits(protocol: Any) -> bool:
        """Plain TCP only: under TLS the bytes must go through Twisted."""
        return type(protocol.transport) is tcp.Server and not protocol.transport.TLS

    def send(self, message: Message) -> None:
        self.send_all([self], message)

    @classmethod
    def send_all(cls, outlets: Sequence[Self], message: Message) -> None:
        # The loop runs in C: after each system call, Python would find its caches cold.
        frame = message.frame = message.frame or _frame(message.text)
        clear = [o for o in outlets if o._is_clear or o._make_way(message)]
        sends = map(_send, [outlet._socket for outlet in clear], repeat(frame))
        written: list[int] = []
        while len(written) < len(clear):
            try:
                written.extend(sends)
            except OSError:
                # Full or closed. Twisted finds out which when it tries again.
                written.append(0)
        if sum(written) < len(frame) * len(clear):
            for outlet, count in zip(clear, written, strict=True):
                if count < len(frame):
                    outlet._buffer(frame[count:])

    def give_way(self) -> None:
        """The protocol calls this before it writes anything itself: a ping, a pong, a close."""
        self._is_clear = False

    def close(self, code: int) -> None:
        if self._protocol.state == _OPEN:
            self._release()
            self._protocol.sendClose(code)

    def _make_way(self, message: Message) -> bool:
        """Whether the way is clear again. If not, `message` has been queued or dropped."""
        if self._waiting is not None:
            self._waiting.pop(message.slot, None)
            self._waiting[message.slot] = message
        elif self._protocol.state == _OPEN:
            self._is_clear = not (self._transport.dataBuffer or self._transport._tempDataLen)
            if not self._is_clear:
                self._buffer(message.frame or _frame(message.text))
        return self._is_clear

    def _buffer(self, data: bytes) -> None:
        self._is_clear = False
        self._transport.write(data)
        if self._transport._isSendBufferFull():
            self._waiting, self._stalled_since = {}, time.monotonic()
            asyncio.get_running_loop().call_later(_RETRY_AFTER, self._retry)

    def _retry(self) -> None:
        if self._protocol.state != _OPEN:
            self._waiting = None
        elif not self._transport._isSendBufferFull():
            self._release()
        elif time.monotonic() - self._stalled_since > PATIENCE:
            DROPPED_READERS.inc()
            self._protocol.dropConnection(abort=True)
        else:
            asyncio.get_running_loop().call_later(_RETRY_AFTER, self._retry)

    def _release(self) -> None:
        waiting, self._waiting = self._waiting or {}, None
        for message in waiting.values():
            self.send(message)
