"""ASGI middleware that sends HTTP requests through `game.runtime.request_queue` to Django."""

import asyncio
import contextlib
import io
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import HttpResponse

from game.runtime import request_queue
from game.web.errors import overload_response
from game.web.shared_pages import kept_copy

#: A new thread for each request would open SQLite anew, and a page would cost a third more.
_idle_threads: deque[ThreadPoolExecutor] = deque(maxlen=16)
_under_way: set[asyncio.Task[None]] = set()
_SECONDS_TO_FINISH = 3
_stopping = asyncio.Event()


def queued(django: ASGIHandler) -> Any:
    async def refuse(scope: Any, send: Any) -> None:
        await django.send_response(overload_response(ASGIRequest(scope, io.BytesIO())), send)

    async def answer(scope: Any, receive: Any, send: Any) -> None:
        thread = _idle_threads.pop() if _idle_threads else ThreadPoolExecutor(1, "request")
        async with ThreadSensitiveContext(executor=thread):
            await django(scope, _without_disconnect(receive), send)
        _idle_threads.append(thread)

    async def application(scope: Any, receive: Any, send: Any) -> None:
        is_urgent = request_queue.URGENT_PATHS.fullmatch(scope["path"])
        # Static files are never refused, as a page that has been served needs them.
        if not (is_urgent or "/static/" in scope["path"]) and (response := _at_once(scope)):
            await django.send_response(response, send)
            return
        async with contextlib.nullcontext() if is_urgent else request_queue.turn():
            if _stopping.is_set():
                await refuse(scope, send)
                return
            # Daphne cancels a slow request whose client has left. Django must still finish it,
            # or its database connection would never go back to the pool.
            _under_way.add(task := asyncio.create_task(answer(scope, receive, send)))
            task.add_done_callback(_under_way.discard)
            await asyncio.shield(task)

    return application


def _at_once(scope: Any) -> HttpResponse | None:
    """The answer that needs no turn: a page that is kept, or a refusal if the queue is too long."""
    try:
        request = ASGIRequest(scope, io.BytesIO())
    except UnicodeDecodeError:
        return None  # Django refuses it.
    if copy := kept_copy(request):
        return copy
    return overload_response(request) if request_queue.is_overloaded() else None


async def finish_requests() -> None:
    """Call it before the event loop stops. A request's thread would wait for that loop for ever."""
    _stopping.set()
    if _under_way:
        _, slow = await asyncio.wait(_under_way, timeout=_SECONDS_TO_FINISH)
        for task in slow:
            task.cancel()
        await asyncio.gather(*slow, return_exceptions=True)


def _without_disconnect(receive: Any) -> Any:
    """A second click closes the first request, which Django would then drop half done."""
    has_body = False

    async def receive_body() -> Any:
        nonlocal has_body
        if has_body:
            await asyncio.Future()
        message = await receive()
        has_body = not message.get("more_body")
        return message

    return receive_body
