"""The session or token that each socket was opened with. The socket is closed when that ends."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Literal, NamedTuple, Self

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from pydantic import TypeAdapter

from game import hub
from game.core.schemas import Tagged
from game.core.viewers import GUEST_SESSION_KEY, Viewer
from game.hub.outlets import Outlet
from game.hub.rooms import Room
from game.models import Player, Token
from game.runtime.threads import in_thread

#: The close code. The page then reconnects, with whatever cookie it has now.
_LOGIN_ENDED = 4401
_LOGINS_PER_QUERY = 500


class Login(NamedTuple):
    viewer: Viewer
    #: The session's key, or the token's digest.
    proof: str
    #: For an account's session, the password's hash when the socket was opened.
    password: str | None = None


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


def logins_of(session_keys: Collection[str]) -> dict[str, Login]:
    """The login of each valid session, as `session_viewer` would find it, in two queries."""
    sessions = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    sessions_data = {session.pk: session.get_decoded() for session in sessions}
    player_ids = {int(data[SESSION_KEY]) for data in sessions_data.values() if SESSION_KEY in data}
    players = Player.objects.admitted().only("password")
    by_id, logins = players.in_bulk(player_ids), {}
    for key, data in sessions_data.items():
        if SESSION_KEY not in data and data.get(GUEST_SESSION_KEY):
            logins[key] = Login(Viewer(guest=data[GUEST_SESSION_KEY]), key)
        elif (player := by_id.get(int(data.get(SESSION_KEY, 0)))) and constant_time_compare(
            data.get(HASH_SESSION_KEY, ""), player.get_session_auth_hash()
        ):
            logins[key] = Login(Viewer(player.pk), key, player.password)
    return logins


def ended_logins(logins: Collection[Login]) -> set[Login]:
    by_token = {login.proof for login in logins if login.viewer.by_token}
    by_session = {login.proof for login in logins} - by_token
    sessions = Session.objects.filter(pk__in=by_session, expire_date__gt=timezone.now())
    tokens = Token.objects.filter(digest__in=by_token)
    proofs = {*sessions.values_list("pk", flat=True), *tokens.values_list("digest", flat=True)}
    player_ids = {pk for login in logins if (pk := login.viewer.player_id)}
    active = Player.objects.admitted().filter(pk__in=player_ids)
    passwords = dict(active.values_list("pk", "password"))

    def is_valid(login: Login) -> bool:
        if (player_id := login.viewer.player_id) is None:
            return True
        return player_id in passwords and login.password in (None, passwords[player_id])

    return {login for login in logins if not (login.proof in proofs and is_valid(login))}
