"""The fast way to a socket: a frame is built once, and written straight to each connection.

This reads internals of Twisted and Autobahn, whose versions are pinned for that reason. It
writes only while Twisted has nothing waiting for the connection, so bytes never change order.
"""

import asyncio
import socket
import struct
import time
from typing import Any

from autobahn.websocket.protocol import WebSocketProtocol
from twisted.internet import tcp

from game.hub.metrics import DROPPED_READERS
from game.hub.outlets import PATIENCE, Message

_RETRY_AFTER = 0.05
_TEXT_FRAME = 0x81
# Left alone, the kernel would hold megabytes of old states for a reader who has fallen behind.
_KERNEL_BUFFER = 32 * 1024
_OPEN = WebSocketProtocol.STATE_OPEN


def _frame(text: str) -> bytes:
    payload = text.encode()
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _TEXT_FRAME, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _TEXT_FRAME, 126, size) + payload
    return struct.pack("!BBQ", _TEXT_FRAME, 127, size) + payload


class DirectOutlet:
    """Daphne would buffer without end for a slow reader. This keeps one message of each slot."""

    __slots__ = ("_protocol", "_stalled_since", "_transport", "_waiting")

    def __init__(self, protocol: Any) -> None:
        self._protocol = protocol
        self._transport = protocol.transport
        self._transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)
        #: None unless the reader has fallen behind.
        self._waiting: dict[str, Message] | None = None
        self._stalled_since = 0.0

    @staticmethod
    def suits(protocol: Any) -> bool:
        """Plain TCP only: under TLS the bytes must go through Twisted."""
        return type(protocol.transport) is tcp.Server and not protocol.transport.TLS

    def send(self, message: Message) -> None:
        transport = self._transport
        if self._waiting is not None:
            self._waiting.pop(message.slot, None)
            self._waiting[message.slot] = message
        elif self._protocol.state == _OPEN and transport.connected:
            frame = message.frame = message.frame or _frame(message.text)
            if transport.dataBuffer or transport._tempDataLen:
                self._buffer(frame)
                return
            try:
                written = transport.socket.send(frame)
            except OSError:
                # Full or broken. Twisted finds out which when it tries again.
                written = 0
            if written < len(frame):
                self._buffer(frame[written:])

    def close(self, code: int) -> None:
        if self._protocol.state == _OPEN:
            self._release()
            self._protocol.sendClose(code)

    def _buffer(self, data: bytes) -> None:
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
