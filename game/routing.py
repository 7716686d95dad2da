"""The addresses of all features' sockets."""

from typing import Any

from django.urls import re_path

from game import features
from game.refusals import no_such_address
from game.web.sockets import Consumer


class _Nowhere(Consumer):
    async def open(self) -> None:
        raise no_such_address()


routes: list[Any] = [
    *(route for sockets in features.modules("sockets") for route in sockets.routes),
    re_path("", _Nowhere.as_asgi()),
]
