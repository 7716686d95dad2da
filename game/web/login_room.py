"""A room of all sockets that have a login. It closes each when its login ends."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, Self

from pydantic import TypeAdapter

from game import hub
from game.core.logins import Login, ended_logins
from game.core.schemas import Tagged
from game.hub.outlets import Outlet
from game.hub.rooms import Room
from game.runtime.threads import in_thread

#: The close code. The page then reconnects, with whatever cookie it has now.
_LOGIN_ENDED = 4401
_LOGINS_PER_QUERY = 500


class LoginChanged(Tagged):
    """A session or token of this viewer may have ended."""

    type: Literal["login_changed"] = "login_changed"
    viewer_key: str


class LoginRoom(Room):
    prefix = "logins"
    events = TypeAdapter(LoginChanged)

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._logins: dict[Outlet, Login] = {}
        #: Sockets whose login may have ended since it was last checked.
        self._to_check: set[Outlet] = set()

    def enter(self, outlet: Outlet, login: Login) -> None:
        self._logins[outlet] = login

    def leave(self, outlet: Outlet) -> None:
        self._logins.pop(outlet, None)
        self._to_check.discard(outlet)

    def receive(self, event: Tagged) -> None:
        if isinstance(event, LoginChanged):
            logins = self._logins.items()
            self._to_check.update(
                outlet for outlet, login in logins if login.viewer.key == event.viewer_key
            )

    async def is_valid(self, outlet: Outlet) -> bool:
        """Checked before each message. It reads the database only after a `LoginChanged`."""
        if outlet in self._to_check:
            self._to_check.remove(outlet)
            try:
                await self._check([outlet])
            except Exception:
                self._to_check.add(outlet)
                raise
        return outlet in self._logins

    @classmethod
    async def catch_up(cls, rooms: Sequence[Self]) -> None:
        for room in rooms:
            outlets = list(room._logins)
            for start in range(0, len(outlets), _LOGINS_PER_QUERY):
                await room._check(outlets[start : start + _LOGINS_PER_QUERY])

    async def _check(self, outlets: list[Outlet]) -> None:
        logins = {outlet: self._logins[outlet] for outlet in outlets if outlet in self._logins}
        over = await in_thread(partial(ended_logins, set(logins.values())))
        for outlet, login in logins.items():
            if login in over and outlet in self._logins:
                self.leave(outlet)
                outlet.close(_LOGIN_ENDED)


def login_changed(viewer_key: str) -> None:
    hub.local.post(LoginRoom.topic_of("all"), LoginChanged(viewer_key=viewer_key))
