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
from twisted.internet.defer import Deferred

from game.core.schemas import MAX_MESSAGE_SIZE
from game.hub.outlets import SCOPE_KEY
from kingsite import background
from kingsite.queueing import finish_requests
from kingsite.server import protocols, startup
from kingsite.server.outlet import DirectOutlet

_ACCEPTS_AT_ONCE = 2
#: Every connection is checked once in this many seconds, a few at a time.
_CHECK_INTERVAL = 10.0
_CHECKS_AT_ONCE = 4


class _Server(Server):
    def __init__(
        self, application: Any, listener: socket.socket, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(
            application,
            endpoints=["adopted"],
            ready_callable=self._adopt,
            # An oversized message gets a refusal up to this size. A larger one closes the socket.
            websocket_max_message_size=4 * MAX_MESSAGE_SIZE,
            websocket_max_frame_size=4 * MAX_MESSAGE_SIZE,
            # By default Daphne closes every socket after a day.
            websocket_timeout=-1,
            # With this interval, a silent socket gets a ping at every second check.
            ping_interval=1.5 * _CHECK_INTERVAL,
            ping_timeout=3 * _CHECK_INTERVAL,
            server_name="kingsite",
        )
        # Daphne needs an endpoint to be named, but its endpoint for inherited sockets lacks IPv6.
        self.endpoints: list[str] = []
        self._listener = listener
        self._on_ready = on_ready

    def _adopt(self) -> None:
        self.http_factory.protocol = protocols.Channel
        self.ws_factory.protocol = protocols.Socket
        adopt = reactor.adoptStreamPort
        _limit_accepts(adopt(self._listener.fileno(), self._listener.family, self.http_factory))
        asyncio.get_event_loop().call_soon(background.start)
        reactor.callWhenRunning(self._on_ready)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if scope["type"] == "websocket" and DirectOutlet.suits(protocol):
            scope[SCOPE_KEY] = protocol.outlet = DirectOutlet(protocol)
        return super().create_application(protocol, scope)

    def timeout_checker(self) -> None:
        # Daphne's version pings all sockets at once, and moves would have to wait for that.
        waiting = list(self.connections)
        self._check_some(waiting, pause=_CHECK_INTERVAL / (len(waiting) // _CHECKS_AT_ONCE + 1))

    def _check_some(self, waiting: list[Any], pause: float) -> None:
        some = waiting[-_CHECKS_AT_ONCE:]
        del waiting[-_CHECKS_AT_ONCE:]
        go_on = partial(self._check_some, waiting, pause) if waiting else self.timeout_checker
        asyncio.get_event_loop().call_later(pause, go_on)
        for protocol in some:
            if protocol in self.connections:
                protocol.check_timeouts()

    def kill_all_applications(self) -> Any:
        # Daphne's version fails on a connection that has no application.
        finished: asyncio.Future[None] = asyncio.get_event_loop().create_future()
        finished.set_result(None)
        for protocol, details in list(self.connections.items()):
            details.setdefault("application_instance", finished)
            if isinstance(protocol, WebSocketProtocol):
                protocol.dropConnection()
        killed = super().kill_all_applications()
        return killed.addCallback(
            lambda _: Deferred.fromFuture(asyncio.ensure_future(finish_requests()))
        )


def _limit_accepts(port: Any) -> None:
    """Twisted accepts ever more connections at once, and moves would wait for each handshake."""
    accept = port.doRead

    def accept_a_few() -> None:
        port.numberAccepts = _ACCEPTS_AT_ONCE
        accept()

    port.doRead = accept_a_few


def _shorten_pauses() -> None:
    # Import all views now, and exclude everything loaded so far from garbage collection.
    get_resolver().url_patterns  # noqa: B018
    gc.collect()
    gc.freeze()
    # A full collection stops everything for a tenth of a second with 1,500 sockets open.
    # These are Python 3.11's thresholds, but with a tenth as many full collections.
    gc.set_threshold(700, 10, 100)
    # A move passes between threads, and by default waits 5 ms at each turn while a page renders.
    sys.setswitchinterval(0.0005)


def run(listener: socket.socket, *, on_ready: Callable[[], None]) -> None:
    """Serves until SIGINT or SIGTERM."""
    from kingsite.asgi import application  # It reads the static files, which are ready only now.

    startup.limit_database_waits()
    _shorten_pauses()
    _Server(application, listener, on_ready).run()
