"""`/ws/races/<id>/`: the race as a spectator sees it. Racers move on their games' sockets."""

from functools import partial

from django.urls import path

from game.races.room import RaceRoom
from game.races.starting import begin_if_due
from game.runtime.threads import in_thread
from game.web.sockets import Consumer


class RaceConsumer(Consumer):
    async def open(self) -> None:
        race_id: str = self.scope["url_route"]["kwargs"]["race_id"]
        await in_thread(partial(begin_if_due, race_id=race_id), self.language)
        self.hold(RaceRoom, race_id).enter(self.outlet)


routes = [path("ws/races/<str:race_id>/", RaceConsumer.as_asgi())]
