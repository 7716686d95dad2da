"""The sockets of a private site's guests. Each is closed once its guest is no longer admitted."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

from game.core.hooks import Visit, admitted
from game.hub.outlets import Outlet
from game.hub.rooms import Room
from game.runtime.threads import in_thread


class GuestRoom(Room):
    prefix = "guests"

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._guests: dict[Outlet, tuple[Visit, Callable[[], None]]] = {}

    def enter(self, outlet: Outlet, visit: Visit, shut_out: Callable[[], None]) -> None:
        self._guests[outlet] = visit, shut_out

    def leave(self, outlet: Outlet) -> None:
        self._guests.pop(outlet, None)

    @classmethod
    async def catch_up(cls, rooms: Sequence[Self]) -> None:
        for room in rooms:
            guests = dict(room._guests)
            allowed = await in_thread(partial(admitted, {visit for visit, _ in guests.values()}))
            for outlet, (visit, shut_out) in guests.items():
                if visit not in allowed and outlet in room._guests:
                    room.leave(outlet)
                    shut_out()
