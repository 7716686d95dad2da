"""The ASGI application. `kingsite serve` is the fastest way to run it, but any server will do."""

import asyncio
import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

from kingsite.proxy import with_real_client

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kingsite.settings")
_http = get_asgi_application()

from game.live import background  # noqa: E402 - these need Django's apps to be loaded
from game.live.routes import routes  # noqa: E402

_router = ProtocolTypeRouter({"http": _http, "websocket": URLRouter(routes)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so under `runserver` the first request starts it.
    background.start()
    if scope.get("method") == "POST":
        receive = _deaf_to_hanging_up(receive)
    await _router(with_real_client(scope), receive, send)


def _deaf_to_hanging_up(receive: Any) -> Any:
    """Lets a request that has arrived whole run to its end.

    A second click makes a browser hang up on the first. Django would then drop that request
    halfway, say with an account made and nobody logged in to it.
    """
    arrived = False

    async def receive_body() -> Any:
        nonlocal arrived
        if arrived:
            await asyncio.Future()
        message = await receive()
        arrived = not message.get("more_body")
        return message

    return receive_body
