"""How an HTTP request is answered: in its turn, and on one thread from end to end.

Django's own ASGI handler starts a thread and opens a database connection for each request. It also
drops a request halfway if its browser hangs up, as one does at a second click.
"""

import asyncio
import contextlib
import re
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

from game.runtime import request_queue
from game.web.errors import overrun

#: Moves wait behind no page, and a busy site must not look dead.
_URGENT = re.compile(r"/api/v1/games/[^/]+/actions|/healthz")
#: All but one of them wait for something: the advisor, a password's hash, the database.
_threads = ThreadPoolExecutor(256, "request")


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._file_or_view = ServeStaticMiddleware(self._on_a_thread)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        with contextlib.suppress(RequestAborted), await self.read_body(receive) as body:
            request, response = self.create_request(scope, body)
            is_urgent = _URGENT.fullmatch(scope["path"])
            # A page that has been served is of no use without its files.
            if (
                request
                and request_queue.is_overrun()
                and not (is_urgent or "/static/" in request.path)
            ):
                response = overrun(request)
            async with contextlib.nullcontext() if response or is_urgent else request_queue.turn():
                response = response or await self._file_or_view(request)
                await self.send_response(response, send)
            if response.streaming:
                await sync_to_async(response.close)()

    async def _on_a_thread(self, request: HttpRequest) -> HttpResponseBase:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(_threads, copy_context().run, self._answer, request)

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        signals.request_started.send(sender=type(self))
        response = self.get_response(request)
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response
