"""`/ws/parties/<id>/`: the party as its viewer sees it. Players move on their games' sockets."""

from functools import partial

from django.urls import path

from game.parties import open_table
from game.parties.room import PartyRoom, Reader
from game.parties.schemas import Rows
from game.parties.selectors import get_party
from game.runtime.threads import in_thread
from game.web.sockets import Consumer


class PartyConsumer(Consumer):
    async def open(self) -> None:
        rows = Rows.read(self.query()).rows
        viewer = await self.identify()
        asked: str = self.scope["url_route"]["kwargs"]["party_id"]
        party_id = await in_thread(partial(_admit, asked), self.language)
        self.hold(PartyRoom, party_id).enter(self.outlet, Reader(viewer, rows))


def _admit(party_id: str) -> str:
    party = get_party(party_id)
    if party.open_table and not party.due_at:
        open_table.wake(party.id)
    return party.id


routes = [path("ws/parties/<str:party_id>/", PartyConsumer.as_asgi())]
