"""The room of one party. It reads the party once for all of its sockets.

A new turn is sent at once. Moves and arrivals are gathered for a moment, so that the messages of a
turn grow with the players, and not with their square.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple, Self

from django.db.models import Count, Q
from pydantic import TypeAdapter
from pydantic_core import to_json

from game import hub
from game.core.schemas import Tagged
from game.core.viewers import Viewer
from game.hub.outlets import Message, Outlet
from game.hub.rooms import Room
from game.models import Party
from game.parties.selectors import get_party
from game.parties.states import Snapshot
from game.refusals import Code, Refusal
from game.runtime.threads import in_thread

#: The seconds between two reads, unless a change is urgent.
_READ_INTERVAL = 0.25
#: Unless they ask for more, players get only this many rows. All others get every row.
_ROWS_FOR_A_PLAYER = 10


class PartyChanged(Tagged):
    """Carries no details: the room reads the party from the database."""

    type: Literal["party_changed"] = "party_changed"
    urgent: bool


class Reader(NamedTuple):
    viewer: Viewer
    #: How many rows it has asked for.
    rows: int | None


class PartyRoom(Room):
    prefix = "party"
    events = TypeAdapter(PartyChanged)

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._readers: dict[Outlet, Reader] = {}
        self._snapshot: Snapshot | None = None
        #: That of the snapshot that was last sent.
        self._fingerprint: tuple[int, int] | None = None
        #: Whether it shows the open table asleep.
        self.is_asleep = False
        self._stale = False
        self._urgent = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def enter(self, outlet: Outlet, reader: Reader) -> None:
        """The socket becomes one of the `spectators` with its first message."""
        self._readers[outlet] = reader
        self._read_soon()

    def leave(self, outlet: Outlet) -> None:
        super().leave(outlet)
        self._readers.pop(outlet, None)

    def receive(self, event: Tagged) -> None:
        if isinstance(event, PartyChanged) and event.urgent:
            self._urgent.set()
        self._read_soon()

    @classmethod
    async def catch_up(cls, rooms: Sequence[Self]) -> None:
        stored = await in_thread(partial(_fingerprints, [room.key for room in rooms]))
        for room in rooms:
            has_newcomers = len(room._readers) > len(room.spectators)
            if has_newcomers or stored.get(room.key) != room._fingerprint:
                room._read_soon()

    def _read_soon(self) -> None:
        self._stale = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._read())

    async def _read(self) -> None:
        while self._stale:
            self._stale = False
            self._urgent.clear()
            # A socket that enters during this read may have seen a newer state, so it waits for the
            # next read.
            arrived = self._readers.keys() - self.spectators.outlets
            try:
                self._snapshot = await in_thread(self._take_snapshot)
                self._send(self._snapshot, arrived)
            except Refusal as refusal:
                # If the database is unreachable, the next `catch_up` tries again.
                if refusal.code is Code.NOT_FOUND:
                    for outlet in list(self._readers):
                        outlet.close(4404)
            with suppress(TimeoutError):
                async with asyncio.timeout(_READ_INTERVAL):
                    await self._urgent.wait()

    def _take_snapshot(self) -> Snapshot:
        return self._snapshot.refreshed() if self._snapshot else Snapshot(get_party(self.key))

    def _send(self, snapshot: Snapshot, arrived: set[Outlet]) -> None:
        arrived &= self._readers.keys()
        self.spectators.outlets |= arrived
        has_changed = snapshot.fingerprint != self._fingerprint
        self._fingerprint = snapshot.fingerprint
        self.is_asleep = snapshot.shared.open_table and snapshot.shared.ends_in_ms is None
        # The message is put together from parts, so that what is shared is encoded once.
        shared, rows = snapshot.shared.model_dump_json()[1:-1], {}
        for outlet in list(self.spectators.outlets if has_changed else arrived):
            viewer, most = self._readers[outlet]
            part = snapshot.own_part(viewer)
            if most is None and part["me"] and not part["hosts"]:
                most = _ROWS_FOR_A_PLAYER
            if most not in rows:
                rows[most] = to_json(snapshot.rows[:most]).decode()
            own = to_json(part).decode()[1:-1]
            text = f'{{"type":"party","party":{{{shared},"rows":{rows[most]},{own}}}}}'
            outlet.send(Message("party", text))


def party_changed(party_id: str, *, urgent: bool) -> None:
    hub.local.post(PartyRoom.topic_of(party_id), PartyChanged(urgent=urgent))


def is_watched(party: Party) -> bool:
    return hub.local.watchers(PartyRoom.topic_of(party.id)) > 0


def _fingerprints(party_ids: list[str]) -> dict[str, tuple[int, int]]:
    moved = Count("seats", filter=Q(seats__game__waiting=True))
    rows = (
        Party.objects.filter(pk__in=party_ids).values_list("id", "revision").annotate(moved=moved)
    )
    return {party_id: (revision, count) for party_id, revision, count in rows}
