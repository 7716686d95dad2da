"""The room of one race. Everyone in it gets the same: what a spectator may see.

It reads the race once, and then follows its racers' moves. It also tells the rooms of the race's
games what their spectators may see.
"""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal, Self

from pydantic import Field, TypeAdapter

from game import hub
from game.core.schemas import Tagged
from game.hub.outlets import Message, Outlet
from game.hub.rooms import Room
from game.play.room import GameChanged, GameRoom
from game.races.schemas import RaceMessage, RaceState
from game.races.spectating import RaceFingerprint, RaceView, fingerprints
from game.refusals import Code, Refusal
from game.runtime.threads import in_thread

#: Seconds between two reads, however many arrive.
_PAUSE = 0.05


class RaceChanged(Tagged):
    """It says no more than that. The room then reads the race for itself."""

    type: Literal["race_changed"] = "race_changed"


class RaceRoom(Room):
    prefix = "race"
    events = TypeAdapter(Annotated[GameChanged | RaceChanged, Field(discriminator="type")])

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._view: RaceView | None = None
        self._sent: RaceState | None = None
        self._newcomers: set[Outlet] = set()
        self._stale = False
        self._reader: asyncio.Task[None] | None = None

    def enter(self, outlet: Outlet) -> None:
        self._newcomers.add(outlet)
        self.read_soon()

    def leave(self, outlet: Outlet) -> None:
        super().leave(outlet)
        self._newcomers.discard(outlet)

    def receive(self, event: Tagged) -> None:
        if (
            isinstance(event, GameChanged)
            and self._view
            and self._view.add(event.player, revision=event.revision, seen=event.seen)
        ):
            self._show(self._view, set())
        else:
            self.read_soon()

    def read_soon(self) -> None:
        self._stale = True
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._read())

    @classmethod
    async def catch_up(cls, rooms: Sequence[Self]) -> None:
        before = [room._view.revisions() if room._view else {} for room in rooms]
        stored = await in_thread(partial(fingerprints, [room.key for room in rooms]))
        for room, revisions in zip(rooms, before, strict=True):
            if not room._agrees(stored[room.key], revisions):
                room.read_soon()

    def _agrees(self, stored: RaceFingerprint, before: dict[str, int]) -> bool:
        """Moves may have come in while `stored` was read."""
        if self._view is None or self._view.seats != stored.seats:
            return False
        return all(
            before.get(game_id, 0) <= stored.revisions.get(game_id, -1) <= revision
            for game_id, revision in self._view.revisions().items()
        )

    async def _read(self) -> None:
        while self._stale:
            # Without a view, a move that comes in during the read leads to another.
            self._stale, self._view = False, None
            # Whoever enters during the read may already know better, and waits for the next one.
            arrived = set(self._newcomers)
            try:
                self._view = await in_thread(partial(RaceView, self.key))
                self._show(self._view, arrived & self._newcomers)
            except Refusal as refusal:
                # If it is the database that is away, the next `catch_up` tries again.
                if refusal.code is Code.NOT_FOUND:
                    for outlet in self.spectators.outlets | self._newcomers:
                        outlet.close(4404)
            await asyncio.sleep(_PAUSE)

    def _show(self, view: RaceView, newcomers: set[Outlet]) -> None:
        state, games = view.now()
        for game in games:
            if isinstance(room := hub.local.rooms.get(GameRoom.topic_of(game.id)), GameRoom):
                room.show_held_back(game)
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


def race_changed(race_id: str) -> None:
    hub.local.post(RaceRoom.topic_of(race_id), RaceChanged())
