"""Groups of sockets that get the same messages."""

import asyncio
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from pydantic import TypeAdapter

from game.core.schemas import Tagged
from game.hub.outlets import Message, Outlet

#: Sockets are written to this many at a time, so that others' moves get in between.
_CHUNK = 100


class Audience:
    """Sockets that get the same messages, in the same order."""

    __slots__ = ("_queued", "_sending", "outlets")

    def __init__(self) -> None:
        self.outlets: set[Outlet] = set()
        self._sending = False
        self._queued: dict[str, Message] = {}

    def __len__(self) -> int:
        return len(self.outlets)

    def send(self, message: Message) -> None:
        """While an earlier message is still going out, only the newest of each type is queued."""
        if self._sending:
            self._queued[message.slot] = message
        else:
            self._continue(list(self.outlets), 0, message)

    def _continue(self, outlets: list[Outlet], start: int, message: Message) -> None:
        end = start + _CHUNK
        if chunk := outlets[start:end]:
            chunk[0].send_all(chunk, message)
        self._sending = end < len(outlets) or bool(self._queued)
        if end < len(outlets):
            asyncio.get_running_loop().call_soon(self._continue, outlets, end, message)
        elif self._queued:
            asyncio.get_running_loop().call_soon(self._send_queued)

    def _send_queued(self) -> None:
        self._continue(list(self.outlets), 0, self._queued.pop(next(iter(self._queued))))


class Room:
    """The sockets of this process that follow one thing, such as a game."""

    #: The first part of its topic. The second is its key.
    prefix: ClassVar[str]
    #: Parses the events that another process posts to it.
    events: ClassVar[TypeAdapter[Any]]

    def __init__(self, key: str) -> None:
        self.key = key
        self.topic = self.topic_of(key)
        self.spectators = Audience()
        #: How many sockets are in it or on their way in. At 0 the room is closed.
        self.holds = 0

    @classmethod
    def topic_of(cls, key: str) -> str:
        return f"{cls.prefix}.{key}"

    def leave(self, outlet: Outlet) -> None:
        self.spectators.outlets.discard(outlet)

    def receive(self, event: Tagged) -> None:
        """Handles what was posted to its topic."""

    def tick(self, watchers: int) -> None:
        """Called once a second, with the number of its spectators on all processes."""

    @classmethod
    async def catch_up(cls, rooms: Sequence[Self]) -> None:
        """Brings `rooms` up to date with the database. Called about once a second."""
