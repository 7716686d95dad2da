import asyncio

import pytest

from game.engine.advisor import chance
from game.hub.outlets import Outlet
from game.play.room import GameChanged, GameRoom
from tests.plays import WON, message_of, reference_line
from tests.support.games import account, start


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
@pytest.mark.parametrize(("withheld", "messages"), [(True, 0), (False, 1)])
def test_a_game_that_is_held_back_has_no_odds(withheld, messages):
    game = GameChanged.from_game(start(account())).model_copy(update={"withheld": withheld})
    sent = []

    class Recorder(Outlet):
        send = sent.append

    async def watch():
        room = GameRoom(game.player.id)
        room.spectators.outlets.add(Recorder())
        room.receive(game)
        sent.clear()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    asyncio.run(watch())
    assert len(sent) == messages
