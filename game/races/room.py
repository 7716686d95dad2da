"""The room of one race. Every socket in it gets the same message: what a spectator may see.

The room reads the race once, and then follows the racers' moves. It also gives the rooms of the
race's games the states that their spectators may see.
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

#: The least number of seconds between two reads of the race.
_READ_INTERVAL = 0.05


class RaceChanged(Tagged):
    """Carries no details: the room reads the race from the database."""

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
        #: While the race is being read: the moves that have come meanwhile.
        self._meanwhile: list[GameChanged] | None = None
        self._reader: asyncio.Task[None] | None = None

    def enter(self, outlet: Outlet) -> None:
        self._newcomers.add(outlet)
        self.read_soon()

    def leave(self, outlet: Outlet) -> None:
        super().leave(outlet)
        self._newcomers.discard(outlet)

    def receive(self, event: Tagged) -> None:
        if isinstance(event, GameChanged) and self._meanwhile is not None:
            self._meanwhile.append(event)
        elif isinstance(event, GameChanged) and self._view and self._view.add(event):
            self._show(self._view, set())
        else:
            self.read_soon()

    def read_soon(self) -> None:
        self._stale = True
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._read())

    @classmethod
    async def catch_up(cls, rooms: Sequence[Self]) -> None:
        # A room that is reading waits for the next call, or a slow read would lead to another.
        resting = [room for room in rooms if room._meanwhile is None]
        before = {room: (room._view, room._view and room._view.revisions()) for room in resting}
        stored = await in_thread(partial(fingerprints, [room.key for room in resting]))
        for room, (view, revisions) in before.items():
            if room._view is view and not room._is_up_to_date(stored[room.key], revisions or {}):
                room.read_soon()

    def _is_up_to_date(self, stored: RaceFingerprint, before: dict[str, int]) -> bool:
        """`before` has the revisions from before `stored` was read, as moves may come meanwhile."""
        if self._view is None or self._view.seats != stored.seats:
            return False
        return all(
            before.get(game_id, 0) <= stored.revisions.get(game_id, -1) <= revision
            for game_id, revision in self._view.revisions().items()
        )

    async def _read(self) -> None:
        while self._stale:
            self._stale, self._view, self._meanwhile = False, None, []
            # A socket that enters during this read may have seen a newer state, so it waits for the
            # next read.
            arrived = set(self._newcomers)
            try:
                self._view = view = await in_thread(partial(RaceView, self.key))
                self._stale |= not all(map(view.add, self._meanwhile))
                self._show(view, arrived & self._newcomers)
            except Refusal as refusal:
                # If the database is unreachable, the next `catch_up` tries again.
                if refusal.code is Code.NOT_FOUND:
                    for outlet in self.spectators.outlets | self._newcomers:
                        outlet.close(4404)
            finally:
                self._meanwhile = None
            await asyncio.sleep(_READ_INTERVAL)

    def _show(self, view: RaceView, newcomers: set[Outlet]) -> None:
        state, games = view.snapshot()
        for game in games:
            if isinstance(room := hub.local.rooms.get(GameRoom.topic_of(game.id)), GameRoom):
                room.show_held_back(game)
        before, self._sent = self._sent, state
        # Even a repeated message would reveal that a racer has moved past the horizon.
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
