"""The ASGI application. `kingsite serve` is the fastest way to run it, but any server will do."""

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
    await _router(with_real_client(scope), receive, send)
