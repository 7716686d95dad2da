"""The addresses of all features' pages and sockets, and of the API."""

from typing import Any

from django.urls import path, re_path

from game import features
from game.api import api, nowhere
from game.refusals import no_such_address
from game.web.sockets import Consumer

urlpatterns = [
    *(pattern for urls in features.modules("urls") for pattern in urls.urlpatterns),
    path("api/v1/", api.urls),
    re_path("^api/", nowhere),
]


class _Nowhere(Consumer):
    async def open(self) -> None:
        raise no_such_address()


routes: list[Any] = [
    *(route for sockets in features.modules("sockets") for route in sockets.routes),
    re_path("", _Nowhere.as_asgi()),
]
