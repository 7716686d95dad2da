"""The sockets' addresses."""

from typing import Any

from django.urls import path, re_path
from django.utils import translation

from game.play.sockets import GameConsumer
from game.races.sockets import RaceConsumer
from game.refusals import no_such_address
from game.watching.sockets import LobbyConsumer
from game.web.sockets import Consumer


class _Nowhere(Consumer):
    async def open(self) -> None:
        with translation.override(self.language):
            raise no_such_address()


routes: list[Any] = [
    path("ws/games/<str:game_id>/", GameConsumer.as_asgi()),
    path("ws/races/<str:race_id>/", RaceConsumer.as_asgi()),
    path("ws/lobby/", LobbyConsumer.as_asgi()),
    re_path("", _Nowhere.as_asgi()),
]
