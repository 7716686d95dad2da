"""One Daphne process on a socket that is already listening."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.urls import get_resolver
from twisted.internet import reactor

from game.core.schemas import MAX_MESSAGE_SIZE
from game.hub.outlets import SCOPE_KEY
from kingsite import background
from kingsite.server import protocols, startup
from kingsite.server.outlet import DirectOutlet

_ACCEPTS_PER_TURN = 2
#: Seconds in which all connections are checked once, and how many are checked at a time.
_ROUND = 10.0
_CHECKS_PER_TURN = 4


class _Server(Server):
    def __init__(
        self, application: Any, listener: socket.socket, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=["adopted"],
            ready_callable=self._adopt,
            # Up to here an oversized message gets its refusal. Beyond, the socket is closed.
            websocket_max_message_size=4 * MAX_MESSAGE_SIZE,
            websocket_max_frame_size=4 * MAX_MESSAGE_SIZE,
            # By default Daphne closes every socket after a day.
            websocket_timeout=-1,
            # So a silent socket gets a ping every second round.
            ping_interval=1.5 * _ROUND,
            ping_timeout=3 * _ROUND,
            server_name="kingsite",
        )
        # Daphne insists on an endpoint, but its own for inherited sockets knows no IPv6.
        self.endpoints: list[str] = []
        self._listener = listener
        self._on_ready = on_ready

    def _adopt(self) -> None:
        self.http_factory.protocol = protocols.Channel
        self.ws_factory.protocol = protocols.Socket
        adopt = reactor.adoptStreamPort
        _pace(adopt(self._listener.fileno(), self._listener.family, self.http_factory))
        asyncio.get_event_loop().call_soon(background.start)
        reactor.callWhenRunning(self._on_ready)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket" and DirectOutlet.suits(protocol):
            scope[SCOPE_KEY] = protocol.outlet = DirectOutlet(protocol)
        return super().create_application(protocol, scope)

    def timeout_checker(self) -> None:
        # Daphne's own pings a whole crowd at once, and moves would wait for all of it.
        waiting = list(self.connections)
        self._check_some(waiting, pause=_ROUND / (len(waiting) // _CHECKS_PER_TURN + 1))

    def _check_some(self, waiting: list[Any], pause: float) -> None:
        some = waiting[-_CHECKS_PER_TURN:]
        del waiting[-_CHECKS_PER_TURN:]
        go_on = partial(self._check_some, waiting, pause) if waiting else self.timeout_checker
        asyncio.get_event_loop().call_later(pause, go_on)
        for protocol in some:
            if protocol in self.connections:
                protocol.check_timeouts()

    def kill_all_applications(self) -> Any:
        # Daphne's own fails on a connection that has no application, yet or any more.
        for protocol, details in list(self.connections.items()):
            details.setdefault("application_instance", _finished())
            if isinstance(protocol, WebSocketProtocol):
                protocol.dropConnection()
        return super().kill_all_applications()


def _pace(port: Any) -> None:
    """Twisted accepts ever more connections at once, and moves would wait for each handshake."""
    accept = port.doRead

    def accept_a_few() -> None:
        port.numberAccepts = _ACCEPTS_PER_TURN
        accept()

    port.doRead = accept_a_few


def _finished() -> asyncio.Future[None]:
    future: asyncio.Future[None] = asyncio.get_event_loop().create_future()
    future.set_result(None)
    return future


def _shorten_pauses() -> None:
    # Import all views now, and keep the collector from walking Django again and again.
    get_resolver().url_patterns  # noqa: B018
    gc.collect()
    gc.freeze()
    # A full collection stops everything for a tenth of a second with 1,500 sockets open.
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, old * 10)
    # A move passes between threads, and by default waits 5 ms at each turn while a page renders.
    sys.setswitchinterval(0.0005)


def run(listener: socket.socket, *, on_ready: Callable[[], None]) -> None:
    """Serves until SIGINT or SIGTERM."""
    from kingsite.asgi import application  # It reads the static files, which are ready only now.

    startup.limit_database_waits()
    _shorten_pauses()
    _Server(application, listener, on_ready).run()
