"""What all our sockets share: who is asking, from where, and how to refuse."""

import io
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, ClassVar, TypeVar

from channels.consumer import AsyncConsumer
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import QueryDict
from django.utils import translation
from pydantic import TypeAdapter, ValidationError

from game import hub, refusals
from game.core.hooks import Visit, admitted
from game.core.schemas import MAX_MESSAGE_SIZE, Error, Ping, Pong
from game.core.viewers import STRANGER, Viewer, bearer_token, viewer_of
from game.hub.outlets import SCOPE_KEY, AsgiOutlet, Message, Outlet
from game.hub.rooms import Room
from game.models import Token
from game.refusals import Refusal
from game.runtime import presence
from game.runtime.batches import Batched
from game.runtime.hosting import WRONG_ORIGIN, warn_once
from game.runtime.limits import Bucket, Limit, has_room_for_socket, network_of
from game.runtime.threads import in_thread
from game.web.anonymous import forget_sender
from game.web.guests import GuestRoom
from game.web.logins import Login, LoginRoom, logins_of

# It is higher than the limit on actions, so a player meets that one first.
_MESSAGES = Limit("messages", per_second=40, burst=400)
_PONG = Message.of(Pong())
_SESSIONS = Batched(logins_of)
_R = TypeVar("_R", bound=Room)


class Consumer(AsyncConsumer):
    """A socket in one of the hub's rooms.

    It replaces Channels' loop, which would give each socket a channel of its own, and queue
    each message behind whatever Django's one shared database thread is doing.
    """

    #: Parses what a client may send.
    messages: ClassVar[TypeAdapter[Any]] = TypeAdapter(Ping)

    outlet: Outlet
    language: str
    #: The network whose count of open sockets it has been added to.
    _network: str | None = None
    _login: Login | None = None
    _logins: LoginRoom | None = None

    async def open(self) -> None:
        """Holds a room and enters it, or raises a `Refusal`."""
        raise NotImplementedError

    async def handle(self, message: Any) -> None:
        """Answers a parsed message other than a ping, or raises a `Refusal`."""
        raise NotImplementedError

    async def __call__(
        self,
        scope: Any,
        receive: Callable[[], Awaitable[Any]],
        send: Callable[[Any], Awaitable[None]],
    ) -> None:
        self.scope = scope
        await receive()
        if not self._is_from_own_site():
            await send({"type": "websocket.close"})
            return
        await send({"type": "websocket.accept"})
        self.outlet = scope.get(SCOPE_KEY) or AsgiOutlet(send)
        self._allowance = Bucket()
        self._rooms: list[Room] = []
        try:
            opened = await self._try_to_open()
            while (event := await receive())["type"] == "websocket.receive":
                if opened:
                    await self._receive(event.get("text"))
        finally:
            if self._network is not None:
                presence.count_socket(self._network, -1)
            for room in self._rooms:
                hub.local.release(room, self.outlet)

    def hold(self, kind: type[_R], key: str) -> _R:
        """A room that stays open for as long as this socket does."""
        self._rooms.append(room := hub.local.hold(kind, key))
        return room

    async def identify(self) -> Viewer:
        """The owner of the socket's cookie or token. The socket is closed once that login ends."""
        if self._login:
            return self._login.viewer
        request = self._request()
        key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        if (token := bearer_token(request)) is not None:
            viewer = await in_thread(partial(viewer_of, request), self.language)
            self._login = Login(viewer, Token.digest_of(token))
        elif key.isascii() and key.isalnum():
            self._login = await _SESSIONS.get(key)
        return self._login.viewer if self._login else STRANGER

    def query(self) -> dict[str, Any]:
        return QueryDict(self.scope["query_string"]).dict()

    def refuse(self, refusal: Refusal) -> None:
        self.outlet.send(Message.of(Error.of(refusal)))

    def _request(self) -> ASGIRequest:
        # It is not kept, as it would add a tenth to an idle socket's memory.
        forget_sender(request := ASGIRequest({**self.scope, "method": "GET"}, io.BytesIO()))
        return request

    def _is_from_own_site(self) -> bool:
        request = self._request()
        self.language = translation.get_language_from_request(request)
        try:
            own_origin = f"http://{request.get_host()}"
        except DisallowedHost:
            return False
        if settings.KINGSITE_URL.startswith("https:"):
            own_origin = settings.KINGSITE_URL
        # Whole origins are compared: another port or scheme is another site. Scripts send none.
        if request.headers.get("Origin") in (None, own_origin, settings.KINGSITE_URL or None):
            return True
        warn_once(WRONG_ORIGIN)
        return False

    def _count_socket(self) -> None:
        network = network_of((self.scope.get("client") or [""])[0])
        if not has_room_for_socket(network):
            raise refusals.too_many_sockets()
        presence.count_socket(network, +1)
        self._network = network

    async def _try_to_open(self) -> bool:
        try:
            with translation.override(self.language):
                self._count_socket()
                if settings.KINGSITE_PRIVATE:
                    await self._enter_private_site()
                await self.open()
        except Refusal as refusal:
            self._close_with(refusal)
            return False
        if self._login:
            self._logins = self.hold(LoginRoom, "all")
            self._logins.enter(self.outlet, self._login)
        return True

    async def _enter_private_site(self) -> None:
        if (viewer := await self.identify()).player_id is not None:
            return
        visit, refusal = Visit(viewer.guest, self.scope["path"]), refusals.private_site()
        if not await in_thread(partial(admitted, [visit])):
            raise refusal
        self.hold(GuestRoom, "all").enter(self.outlet, visit, partial(self._close_with, refusal))

    def _close_with(self, refusal: Refusal) -> None:
        # Daphne passes on only codes from 3000 up, and no reason.
        self.refuse(refusal)
        self.outlet.close(4000 + refusal.status)

    async def _receive(self, text: str | None) -> None:
        try:
            message = self._parse(text)
            if isinstance(message, Ping):
                self.outlet.send(_PONG)
            elif self._logins is None or await self._logins.is_valid(self.outlet):
                await self.handle(message)
        except Refusal as refusal:
            self.refuse(refusal)

    def _parse(self, text: str | None) -> Any:
        errors = None
        allowed = self._allowance.take(_MESSAGES)
        if allowed and text is not None and len(text.encode()) <= MAX_MESSAGE_SIZE:
            try:
                return self.messages.validate_json(text)
            except ValidationError as error:
                errors = error.errors()
        with translation.override(self.language):
            if not allowed:
                raise refusals.too_fast()
            if errors:
                raise refusals.malformed(errors)
            raise refusals.not_json() if text is None else refusals.oversized(MAX_MESSAGE_SIZE)
