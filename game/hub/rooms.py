"""Groups of sockets that get the same messages."""

import asyncio
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from pydantic import TypeAdapter

from game.core.schemas import Tagged
from game.hub.outlets import Message, Outlet

#: Sockets are written to this many at a time, so that others' moves get in between.
_CHUNK = 100
#: Seconds for which a message may wait for others. A write costs the same for one as for several.
LONGEST_HOLD = 0.05


class Audience:
    """Sockets that get the same messages, in the same order."""

    __slots__ = ("_held", "_holding", "_queued", "_sending", "outlets")

    def __init__(self) -> None:
        self.outlets: set[Outlet] = set()
        self._sending = False
        self._queued: dict[str, Message] = {}
        self._held: list[Message] = []
        self._holding: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return len(self.outlets)

    def send(self, *messages: Message) -> None:
        """While earlier messages are still going out, only the newest of each type is queued."""
        if self._holding:
            self._held += messages
        elif self._sending:
            for message in messages:
                self._queued.pop(message.slot, None)
                self._queued[message.slot] = message
        else:
            self._continue(list(self.outlets), 0, messages)

    def send_after(self, message: Message, *work: asyncio.Task[None] | None) -> None:
        """Waits briefly for `work`, so that what it sends goes out in one write with `message`."""
        self.flush()
        if tasks := [task for task in work if task and not task.done()]:
            self._holding = asyncio.create_task(self._flush_after(tasks))
        self.send(message)

    def flush(self) -> None:
        """Sends what is held by `send_after` now."""
        if holding := self._holding:
            holding.cancel()
            held, self._held, self._holding = self._held, [], None
            self.send(*held)

    async def _flush_after(self, tasks: list[asyncio.Task[None]]) -> None:
        await asyncio.wait(tasks, timeout=LONGEST_HOLD)
        self.flush()

    def _continue(self, outlets: list[Outlet], start: int, messages: Sequence[Message]) -> None:
        end = start + _CHUNK
        if chunk := outlets[start:end]:
            chunk[0].send_all(chunk, messages)
        self._sending = end < len(outlets) or bool(self._queued)
        if end < len(outlets):
            asyncio.get_running_loop().call_soon(self._continue, outlets, end, messages)
        elif self._queued:
            asyncio.get_running_loop().call_soon(self._send_queued)

    def _send_queued(self) -> None:
        queued, self._queued = self._queued, {}
        self._continue(list(self.outlets), 0, list(queued.values()))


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
