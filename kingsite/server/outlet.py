"""Builds a frame once and writes it straight to each TCP connection, which is faster than ASGI.

This reads internals of Twisted and Autobahn, whose versions are pinned for that reason. It writes
only while Twisted has nothing waiting for the connection, so bytes never change order.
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

from game.hub.outlets import SEND_TIMEOUT, Message, Outlet
from game.runtime.metrics import DROPPED_READERS

_RETRY_AFTER = 0.05
_TEXT_FRAME = 0x81
# By default, the kernel would hold megabytes of old states for a reader who has fallen behind.
_KERNEL_BUFFER = 32 * 1024
_send = socket.socket.send
_OPEN = WebSocketProtocol.STATE_OPEN


def _frames(messages: Sequence[Message]) -> bytes:
    for message in messages:
        message.frame = message.frame or _frame(message.text)
    return b"".join([message.frame for message in messages])


def _frame(text: str) -> bytes:
    payload = text.encode()
    size = len(payload)
    if size < 126:
        return struct.pack("!BB", _TEXT_FRAME, size) + payload
    if size < 2**16:
        return struct.pack("!BBH", _TEXT_FRAME, 126, size) + payload
    return struct.pack("!BBQ", _TEXT_FRAME, 127, size) + payload


class DirectOutlet(Outlet):
    """For a slow reader it keeps one message of each slot, where Daphne would keep them all."""

    __slots__ = ("_is_direct", "_protocol", "_socket", "_stalled_since", "_transport", "_waiting")

    def __init__(self, protocol: Any) -> None:
        self._protocol = protocol
        self._transport = protocol.transport
        self._socket = protocol.transport.socket
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)
        #: Whether the socket is open, and Twisted is known to have nothing waiting for it.
        self._is_direct = False
        #: None unless the reader has fallen behind.
        self._waiting: dict[str, Message] | None = None
        self._stalled_since = 0.0

    @staticmethod
    def suits(protocol: Any) -> bool:
        """Plain TCP only: under TLS the bytes must go through Twisted."""
        return type(protocol.transport) is tcp.Server and not protocol.transport.TLS

    def send(self, message: Message) -> None:
        self.send_all([self], [message])

    @classmethod
    def send_all(cls, outlets: Sequence[Self], messages: Sequence[Message]) -> None:
        # `map` runs the loop in C, which is much faster than Python between system calls.
        frames = _frames(messages)
        direct = [o for o in outlets if o._is_direct or o._check_direct(messages)]
        sends = map(_send, [outlet._socket for outlet in direct], repeat(frames))
        written: list[int] = []
        while len(written) < len(direct):
            try:
                written.extend(sends)
            except OSError:
                # The socket is full or closed. Twisted finds out which when it tries again.
                written.append(0)
        if sum(written) < len(frames) * len(direct):
            for outlet, count in zip(direct, written, strict=True):
                if count < len(frames):
                    outlet._buffer(frames[count:])

    def before_protocol_write(self) -> None:
        """The protocol calls this before it writes a frame of its own, such as a ping."""
        self._is_direct = False

    def close(self, code: int) -> None:
        if self._protocol.state == _OPEN:
            self._send_waiting()
            self._protocol.sendClose(code)

    def _check_direct(self, messages: Sequence[Message]) -> bool:
        """Returns whether they can be written directly. If not, they are queued or dropped."""
        if self._waiting is not None:
            for message in messages:
                self._waiting.pop(message.slot, None)
                self._waiting[message.slot] = message
        elif self._protocol.state == _OPEN:
            self._is_direct = not (self._transport.dataBuffer or self._transport._tempDataLen)
            if not self._is_direct:
                self._buffer(_frames(messages))
        return self._is_direct

    def _buffer(self, data: bytes) -> None:
        self._is_direct = False
        self._transport.write(data)
        if self._transport._isSendBufferFull():
            self._waiting, self._stalled_since = {}, time.monotonic()
            asyncio.get_running_loop().call_later(_RETRY_AFTER, self._retry)

    def _retry(self) -> None:
        if self._protocol.state != _OPEN:
            self._waiting = None
        elif not self._transport._isSendBufferFull():
            self._send_waiting()
        elif time.monotonic() - self._stalled_since > SEND_TIMEOUT:
            DROPPED_READERS.inc()
            self._protocol.dropConnection(abort=True)
        else:
            asyncio.get_running_loop().call_later(_RETRY_AFTER, self._retry)

    def _send_waiting(self) -> None:
        waiting, self._waiting = self._waiting or {}, None
        for message in waiting.values():
            self.send(message)
