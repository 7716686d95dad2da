"""The room of one race. Everyone in it gets the same: what a spectator may see."""

import asyncio
from collections.abc import Sequence
from typing import Self

from game.hub.events import Event
from game.hub.outlets import Message, Outlet
from game.hub.rooms.base import Room
from game.refusals import Code, Refusal
from game.runtime.threads import in_thread
from game.schemas.races import RaceState
from game.schemas.sockets import RaceMessage
from game.selectors.races import KnownBoards, race_state

#: Seconds between two reads, however fast the racers play.
_PAUSE = 0.05


class RaceRoom(Room):
    prefix = "race"

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._known: KnownBoards = {}
        self._sent: RaceState | None = None
        self._newcomers: set[Outlet] = set()
        self._stale = False
        self._reader: asyncio.Task[None] | None = None

    def enter(self, outlet: Outlet) -> None:
        self._newcomers.add(outlet)
        self._read_soon()

    def leave(self, outlet: Outlet) -> None:
        super().leave(outlet)
        self._newcomers.discard(outlet)

    def receive(self, event: Event) -> None:
        self._read_soon()

    @classmethod
    async def catch_up(cls, rooms: Sequence[Self]) -> None:
        for room in rooms:
            room._read_soon()

    def _read_soon(self) -> None:
        self._stale = True
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._read())

    async def _read(self) -> None:
        while self._stale:
            self._stale = False
            # Whoever enters during the read may already know better, and waits for the next one.
            arrived = set(self._newcomers)
            try:
                state = await in_thread(lambda: race_state(self.key, known=self._known))
                self._show(state, arrived & self._newcomers)
            except Refusal as refusal:
                # If it is the database that is away, the next `catch_up` tries again.
                if refusal.code is Code.NOT_FOUND:
                    for outlet in self.spectators.outlets | self._newcomers:
                        outlet.close(4404)
            await asyncio.sleep(_PAUSE)

    def _show(self, state: RaceState, newcomers: set[Outlet]) -> None:
        before, self._sent = self._sent, state
        # A move past the horizon must not show even as a message without news.
        changed = before is None or before.model_copy(update={"now": state.now}) != state
        if not (changed or newcomers):
            return
        message = Message.of(RaceMessage(race=state))
        if changed:
            self.spectators.send(message)
        for outlet in newcomers:
            outlet.send(message)
        self.spectators.outlets |= newcomers
        self._newcomers -= newcomers
