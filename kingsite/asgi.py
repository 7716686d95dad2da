"""The ASGI application. `kingsite serve` is the fastest way to run it, but any server will do."""

import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter

from kingsite.proxy import with_real_client

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kingsite.settings")
django.setup(set_prefix=False)

from game.urls import routes  # noqa: E402 - these need Django's apps to be loaded
from kingsite import background  # noqa: E402
from kingsite.handler import Handler  # noqa: E402
from kingsite.queueing import queued  # noqa: E402
from kingsite.server import startup  # noqa: E402

startup.prepare_under_other_server()
_router = ProtocolTypeRouter({"http": queued(Handler()), "websocket": URLRouter(routes)})


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so under `runserver` the first request starts the timers.
    background.start()
    await _router(with_real_client(scope), receive, send)
