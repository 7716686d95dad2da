import asyncio

import pytest

from game.engine.advisor import chance
from game.hub.outlets import Outlet
from game.hub.rooms.base import Audience
from game.hub.rooms.odds import Odds
from game.selectors.visibility import player_state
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
@pytest.mark.parametrize(("seed", "messages"), [(None, 0), ("1", 1)])
def test_a_race_has_odds_only_once_it_is_over(seed, messages):
    state = player_state(start(account())).model_copy(
        update={"kind": "race", "race": "r", "seed": seed}
    )
    sent = []

    class Recorder(Outlet):
        send = sent.append

    async def watch():
        audience = Audience()
        audience.outlets.add(Recorder())
        Odds(audience).follow(state)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    asyncio.run(watch())
    assert len(sent) == messages
