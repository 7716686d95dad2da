"""`/ws/lobby/`: the games being played, and a message whenever there are new results."""

from datetime import date
from typing import Literal

from django.urls import path
from pydantic import Field

from game.core.schemas import Schema
from game.play.selectors import MOST_LISTED
from game.play.starting import checked_seed
from game.watching.room import LobbyRoom, ResultFilter, Subscription
from game.web.sockets import Consumer


class _Query(Schema):
    """The socket's query string."""

    boards: int = Field(MOST_LISTED, ge=0, le=MOST_LISTED)
    results: Literal["all", "none"] = "all"
    seed: str | None = None
    day: date | None = None


class LobbyConsumer(Consumer):
    async def open(self) -> None:
        query = _Query.read(self.query())
        seed = None if query.seed is None else checked_seed(query.seed)
        results = ResultFilter(seed, query.day) if query.results == "all" else None
        subscription = Subscription((await self.identify()).player_id, query.boards, results)
        await self.hold(LobbyRoom, "all").enter(self.outlet, subscription)


routes = [path("ws/lobby/", LobbyConsumer.as_asgi())]
