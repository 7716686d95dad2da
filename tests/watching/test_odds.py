import asyncio

import pytest

from game.engine.advisor import chance
from game.hub import rooms
from game.hub.outlets import Outlet
from game.play.room import GameChanged, GameRoom
from tests.plays import WON, message_of, reference_line
from tests.support import loops
from tests.support.games import account, start
from tests.support.outlets import Writes


def test_spectators_get_the_odds_of_each_version_and_the_player_gets_none(site):
    visitor = site.guest()
    path = f"games/{visitor.start(WON['seed'])['id']}"
    player, spectator = visitor.socket(path), site.guest().socket(path)
    for version, (before, move, _) in enumerate(list(reference_line(WON))[:3]):
        expected = {"type": "odds", "version": version, "chance": round(chance(before.view), 4)}
        assert spectator.next("odds") == expected
        assert site.guest().socket(path).next("odds") == expected
        player.send(message_of(move, version))
    spectator.next("odds")
    player.send({"type": "ping"})
    player.next("pong")
    assert "odds" not in {message["type"] for message in player.received}


@pytest.mark.django_db
@pytest.mark.parametrize(("withheld", "messages"), [(True, []), (False, ["state", "odds"])])
def test_a_game_that_is_held_back_has_no_odds(withheld, messages):
    game = GameChanged.from_game(start(account())).model_copy(update={"withheld": withheld})
    sent = []

    class Recorder(Outlet):
        send = sent.append

    async def watch():
        room = GameRoom(game.player.id)
        room.spectators.outlets.add(Recorder())
        room.receive(game)
        await asyncio.gather(
            *asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True
        )

    asyncio.run(watch())
    assert [message.slot for message in sent] == messages


@pytest.mark.django_db
def test_spectators_get_a_state_with_its_odds_in_one_write_and_the_player_at_once(monkeypatch):
    monkeypatch.setattr(rooms, "LONGEST_HOLD", 60)
    game = GameChanged.from_game(start(account()))

    async def watch():
        room, player, spectator = GameRoom(game.player.id), Writes(), Writes()
        room.players.outlets.add(player)
        room.spectators.outlets.add(spectator)
        room.receive(game)
        assert (player.writes, spectator.writes) == ([["state"]], [])
        await spectator.until(1)
        assert spectator.writes == [["state", "odds"]]

    loops.run(asyncio.wait_for(watch(), 30))
