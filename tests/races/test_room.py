"""A busy race must not make its room read it over and over, as that would make the site busier."""

import asyncio

import pytest
from django.db import connections

from game.play.room import GameChanged
from game.play.selectors import get_game
from game.races import room as rooms
from tests.plays import WON
from tests.support import loops
from tests.support.games import send
from tests.support.outlets import Writes
from tests.support.races import running

pytestmark = [pytest.mark.usefixtures("known_deal"), pytest.mark.django_db(transaction=True)]


@pytest.mark.parametrize(("missed", "expected_reads"), [(0, 1), (1, 2)])
def test_moves_during_a_read_lead_to_another_only_if_one_was_missed(
    monkeypatch, ada, bob, missed, expected_reads
):
    race, *games = running(ada, bob)
    room, reads = rooms.RaceRoom(race.id), []

    def moves():
        for viewer, game in zip((ada, bob), games, strict=True):
            for step in WON["steps"][:2]:
                send(viewer, game, step)
                yield GameChanged.from_game(get_game(game.id))

    def in_own_thread(work):
        try:
            return work()
        finally:
            connections.close_all()

    async def slowly(work):
        found = await asyncio.to_thread(in_own_thread, work)
        if isinstance(found, rooms.RaceView):
            reads.append(found)
            if len(reads) == 1:
                for event in (await asyncio.to_thread(in_own_thread, lambda: [*moves()]))[missed:]:
                    room.receive(event)
                await room.catch_up([room])
        return found

    async def watch():
        room.enter(Writes())
        await room._reader

    monkeypatch.setattr(rooms, "in_thread", slowly)
    loops.run(watch())
    assert len(reads) == expected_reads
    assert [racer.state.version for racer in room._sent.racers] == [2, 2]
