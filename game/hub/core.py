"""The hub itself: which rooms are open, and what keeps them up to date."""

import asyncio
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar, cast

from channels.layers import get_channel_layer
from django.db import transaction
from pydantic import ValidationError

from game.core.schemas import Tagged
from game.hub.outlets import Outlet
from game.hub.relay import Relay
from game.hub.rooms import Room
from game.runtime import presence
from game.runtime.threads import on_loop
from game.runtime.timers import every

_R = TypeVar("_R", bound=Room)
_ROOMS_PER_QUERY = 500


class Hub:
    """Lives on the event loop. Only `post` and `watchers` may be called from other threads."""

    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self._name = secrets.token_hex(8)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._relay: Relay | None = None
        self._watchers_elsewhere: Counter[str] = Counter()
        self._gaps: set[str] = set()
        self._has_gaps = asyncio.Event()

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(every(1, self._tick))
            tasks.create_task(every(1, lambda: self._catch_up(self.rooms)))
            if (layer := get_channel_layer()) is not None:
                self._relay = Relay(
                    layer, topics=self.rooms, on_event=self._deliver, on_gap=self._note_gap
                )
                tasks.create_task(self._relay.run())
                tasks.create_task(every(0.01, self._close_gaps))

    def hold(self, kind: type[_R], key: str) -> _R:
        """Opens a room until `release`. Call it before reading the room's first state."""
        topic = kind.topic_of(key)
        if topic not in self.rooms:
            self.rooms[topic] = kind(key)
            if self._relay:
                self._relay.join(topic)
        room = self.rooms[topic]
        room.holds += 1
        return cast("_R", room)

    def release(self, room: Room, outlet: Outlet) -> None:
        room.leave(outlet)
        room.holds -= 1
        if not room.holds:
            del self.rooms[room.topic]
            if self._relay:
                self._relay.leave(room.topic)

    def post(self, topic: str, event: Tagged) -> None:
        """After the commit, hands `event` to that topic's room in every process."""
        # A command runs no hub, and has nobody to tell.
        if (loop := self._loop) is not None:
            transaction.on_commit(lambda: on_loop(loop, partial(self.post_now, topic, event)))

    def watchers(self, topic: str) -> int:
        room = self.rooms.get(topic)
        return (len(room.spectators) if room else 0) + self._watchers_elsewhere[topic]

    def post_now(self, topic: str, event: Tagged) -> None:
        """Like `post`, but on the event loop, for what is not stored."""
        if room := self.rooms.get(topic):
            room.receive(event)
        # A state need not be relayed while no other process listens: one that starts to listen
        # reads it from the database.
        if self._relay and not (event.type == "game_changed" and self._relay.is_alone(topic)):
            self._relay.post(topic, event)

    def _deliver(self, topic: str, content: dict[str, Any]) -> None:
        """Takes an event from another process."""
        if room := self.rooms.get(topic):
            # During an upgrade, another version's events may not parse. The room then catches up.
            with suppress(ValidationError):
                room.receive(room.events.validate_python(content))

    async def _tick(self) -> None:
        if self._relay:
            counts = {t: len(room.spectators) for t, room in self.rooms.items() if room.spectators}
            self._watchers_elsewhere = await asyncio.to_thread(
                presence.exchange, self._name, counts
            )
            self._relay.share(self._watchers_elsewhere)
        for topic, room in list(self.rooms.items()):
            room.tick(self.watchers(topic))

    def _note_gap(self, topic: str) -> None:
        self._gaps.add(topic)
        self._has_gaps.set()

    async def _close_gaps(self) -> None:
        """Rooms read the database, as events from before their subscription never arrive."""
        await self._has_gaps.wait()
        self._has_gaps.clear()
        topics, self._gaps = self._gaps, set()
        await self._catch_up(topics)

    async def _catch_up(self, topics: Iterable[str]) -> None:
        by_kind: dict[type[Room], list[Room]] = defaultdict(list)
        for topic in topics:
            if room := self.rooms.get(topic):
                by_kind[type(room)].append(room)
        for kind, rooms in by_kind.items():
            for start in range(0, len(rooms), _ROOMS_PER_QUERY):
                await kind.catch_up(rooms[start : start + _ROOMS_PER_QUERY])
