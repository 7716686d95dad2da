"""An outlet is the sending side of a socket. Writing to it never blocks."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Self

from game.core.schemas import Tagged
from game.runtime.metrics import DROPPED_READERS

#: The key under which a server may put a faster `Outlet` into a socket's scope.
SCOPE_KEY = "kingsite.outlet"
#: A socket that reads nothing for this many seconds is dropped.
SEND_TIMEOUT = 30.0


class Message:
    """Text that is encoded once, for any number of sockets.

    For a reader who has fallen behind, it replaces the waiting message of the same `slot`.
    """

    __slots__ = ("frame", "slot", "text")

    def __init__(self, slot: str, text: str) -> None:
        self.slot = slot
        self.text = text
        #: The WebSocket frame. The first outlet builds it, and the others reuse it.
        self.frame = b""

    @classmethod
    def of(cls, content: Tagged) -> Self:
        return cls(content.type, content.model_dump_json())


class Outlet:
    """All sockets of one server have the same kind of outlet."""

    __slots__ = ()

    def send(self, message: Message) -> None:
        raise NotImplementedError

    def close(self, code: int) -> None:
        """Closes the socket, after the messages that were sent before."""
        raise NotImplementedError

    @classmethod
    def send_all(cls, outlets: Sequence[Self], messages: Sequence[Message]) -> None:
        for outlet in outlets:
            for message in messages:
                outlet.send(message)


class AsgiOutlet(Outlet):
    """Works under any ASGI server. Each socket waits on its own, so none delays another."""

    _BACKLOG = 32

    def __init__(self, send: Callable[[dict[str, Any]], Awaitable[None]]) -> None:
        self._send = send
        self._waiting: deque[Message] = deque()
        self._close_code: int | None = None
        self._writer: asyncio.Task[None] | None = None

    def send(self, message: Message) -> None:
        if self._close_code is not None:
            return
        if len(self._waiting) >= self._BACKLOG:
            self._waiting = deque(old for old in self._waiting if old.slot != message.slot)
        self._waiting.append(message)
        self._wake()

    def close(self, code: int) -> None:
        if self._close_code is None:
            self._close_code = code
            self._wake()

    def _wake(self) -> None:
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())

    async def _write(self) -> None:
        try:
            while self._waiting:
                async with asyncio.timeout(SEND_TIMEOUT):
                    text = self._waiting.popleft().text
                    await self._send({"type": "websocket.send", "text": text})
        except Exception as error:
            # The socket is stalled or closed. Each ASGI server raises a different error for that.
            DROPPED_READERS.inc(isinstance(error, TimeoutError))
            self._waiting.clear()
            self._close_code = 4408
        if self._close_code is not None:
            with contextlib.suppress(Exception):
                await self._send({"type": "websocket.close", "code": self._close_code})
