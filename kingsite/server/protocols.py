"""Limits the memory that one connection can take.

Twisted stores a whole request before Django sees it, and Daphne queues a socket's messages without
limit. This reads their internals, whose versions are pinned for that reason.
"""

import asyncio
import re
from functools import partial
from typing import Any

from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.web import http

from game.runtime.limits import Bucket, Limit
from game.runtime.threads import in_thread
from game.web import long_forms
from kingsite.server.outlet import DirectOutlet

#: Seconds for which the rest of a refused body is discarded, so that its sender sees the answer.
_CLOSE_DELAY = 2.0
_OTHER_PARAMETERS = re.compile(rb";(?!\s*boundary=)[^;]*", re.IGNORECASE)
_READ_SIZE = 8192
_MOST_WAITING = 200
_POLL_INTERVAL = 0.02
# This is far above the limit on messages. Only a client that ignores its refusals reaches it.
_FRAMES = Limit("frames", per_second=200, burst=10_000)


class Channel(http.HTTPChannel):
    """Passes an oversized request on without its body, so that Django refuses it."""

    _is_dropping_body = False

    def allHeadersReceived(self) -> None:
        request = self.requests[-1]
        request._parsePOSTFormSubmission = False
        # Daphne fails if one of these is not ASCII. The first would let anyone change our links.
        for name in (b"Daphne-Root-Path", b"Sec-WebSocket-Protocol"):
            request.requestHeaders.removeHeader(name)
        # Bodies are UTF-8, and Django fails on some other charsets before any middleware runs.
        if types := request.requestHeaders.getRawHeaders(b"Content-Type"):
            plain = _OTHER_PARAMETERS.sub(b"", types[0])
            request.requestHeaders.setRawHeaders(b"Content-Type", [plain])
        path: Any = self._path
        if long_forms.is_long_admin_form(path.decode("latin1"), self.length or 0):
            self._resume_if_admin(request, self.length)
        elif (self.length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._drop_body(self.length)
            self.length = 0
        super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self._is_dropping_body:
            return
        super().rawDataReceived(data)
        # A chunked body does not say beforehand how long it is.
        if self.length is None and self._transferDecoder and not self._handlingRequest:
            length = self.requests[-1].content.tell()
            if length > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
                self._drop_rest_of_body(length)

    def loseConnection(self) -> None:
        if self._is_dropping_body:
            self.callLater(_CLOSE_DELAY, super().loseConnection)
        else:
            super().loseConnection()

    def _resume_if_admin(self, request: Any, length: int | None) -> None:
        def decide(answer: asyncio.Future[bool]) -> None:
            is_admin = not answer.exception() and answer.result()
            if self.connected and not transport.disconnected:
                transport.resumeProducing()
                if not is_admin and request in self.requests and not self._handlingRequest:
                    self._drop_rest_of_body(length)

        transport: Any = self.transport
        transport.pauseProducing()
        cookies = b"; ".join(request.requestHeaders.getRawHeaders(b"Cookie", [])).decode("latin1")
        in_thread(partial(long_forms.is_admin, cookies)).add_done_callback(decide)

    def _drop_rest_of_body(self, length: int | None) -> None:
        """Ends a request of which a part has been read."""
        self._drop_body(length)
        self.persistent = self.checkPersistence(self.requests[-1], self._version)
        self.allContentReceived()

    def _drop_body(self, length: int | None) -> None:
        self._is_dropping_body = True
        headers = self.requests[-1].requestHeaders
        headers.setRawHeaders(b"Content-Length", [str(length)])
        headers.setRawHeaders(b"Connection", [b"close"])
        for name in (b"Expect", b"Upgrade"):
            headers.removeHeader(name)


class Socket(WebSocketProtocol):
    """Stops reading from a client who is ahead of the answers, and drops one who floods."""

    outlet: DirectOutlet | None = None
    #: Autobahn rounds its default of one second down, sometimes to zero. The connection is then
    #: reset before the client has read why it was closed.
    closeHandshakeTimeout = 5

    def connectionMade(self) -> None:
        super().connectionMade()
        self._frames = Bucket()
        self.transport.bufferSize = _READ_SIZE

    def dataReceived(self, data: bytes) -> None:
        super().dataReceived(data)
        if self._is_ahead():
            self.transport.pauseProducing()
            self._resume_later()

    def sendData(self, *args: Any, **kwargs: Any) -> None:
        if self.outlet:
            self.outlet.before_protocol_write()
        super().sendData(*args, **kwargs)

    def _sendAutoPing(self) -> None:
        # A second ping would void the answer to the first, and leave that one's timer running.
        if not self.autoPingPending:
            super()._sendAutoPing()

    def onFrameBegin(self) -> Any:
        if not self._frames.take(_FRAMES):
            self.dropConnection(abort=True)
        return super().onFrameBegin()

    def _is_ahead(self) -> bool:
        if self.state != self.STATE_OPEN:
            return False
        waiting = self.application_queue.qsize()
        return bool(waiting > _MOST_WAITING or self.transport._isSendBufferFull())

    def _resume_later(self) -> None:
        if self._is_ahead():
            self.factory.reactor.callLater(_POLL_INTERVAL, self._resume_later)
        else:
            self.transport.resumeProducing()
