import pytest

from tests.support.lobby import resign
from tests.support.races import race_of, wait_for_race

CLAP = {"type": "reaction", "reaction": "clap"}


def at_game(visitor, state):
    socket = visitor.socket(f"games/{state['id']}")
    socket.state()
    return socket


def test_a_reaction_reaches_the_player_and_the_other_spectators(site):
    ada = site.player()
    state = ada.start()
    sockets = [at_game(visitor, state) for visitor in (site.guest(), site.guest(), ada)]
    sockets[0].send(CLAP | {"text": "hello"})
    assert [socket.next("reaction") for socket in sockets] == [CLAP] * 3


@pytest.mark.parametrize("reaction", ["<b>hi</b>", "", 3, None])
def test_only_the_fixed_reactions_pass(site, reaction):
    spectator = at_game(site.guest(), site.player().start())
    spectator.send({"type": "reaction", "reaction": reaction})
    refusal = spectator.next("error")
    assert refusal["code"] == "malformed"
    assert "clap, luck" in refusal["message"]


def test_a_player_cannot_cheer_for_themselves(site):
    ada = site.player()
    player = at_game(ada, ada.start())
    player.send(CLAP)
    assert player.next("error")["code"] == "forbidden"


def test_someone_who_knows_the_daily_deal_cannot_signal_to_its_player(site):
    ada, bob = site.player(), site.player()
    state = ada.start(kind="daily")
    resign(bob, bob.start(kind="daily"))
    player, spectator = at_game(ada, state), at_game(bob, state)
    spectator.send({"type": "reaction", "reaction": "ouch"})
    assert spectator.next("error")["code"] == "forbidden"
    resign(ada, state)
    spectator.send(CLAP)
    assert player.next("reaction") == CLAP


def test_a_racers_game_takes_none_until_the_race_is_over(site):
    ada, bob = site.player(), site.player()
    race, own, rivals = race_of(ada, bob)
    resign(ada, own)
    spectator = at_game(site.guest(), own)
    spectator.send(CLAP)
    assert spectator.next("error")["code"] == "forbidden"
    resign(bob, rivals)
    wait_for_race(ada, race["id"], "finished")
    spectator.send(CLAP)
    assert spectator.next("reaction") == CLAP
