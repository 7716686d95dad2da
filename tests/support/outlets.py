"""An outlet that records what would be written to a socket."""

import asyncio

from game.hub.outlets import Outlet


class Writes(Outlet):
    def __init__(self):
        #: For each write, the slots of its messages.
        self.writes = []

    def send(self, message):
        self.writes.append([message.slot])

    @classmethod
    def send_all(cls, outlets, messages):
        for outlet in outlets:
            outlet.writes.append([message.slot for message in messages])

    async def until(self, count):
        while len(self.writes) < count:  # noqa: ASYNC110
            await asyncio.sleep(0.001)
