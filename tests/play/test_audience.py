"""Inviting an audience to a relaxed game. `tests/site/test_kinds.py` has where it then appears."""

import json

import pytest
from django.test import Client

from game.core.hooks import all_hooks, faults
from game.core.viewers import Viewer
from game.engine import Rules
from game.models import Game, Player
from tests.support.games import account, send, start
from tests.support.parties import CARELESS_LOSES, careless
from tests.support.reading import client_of, post
from tests.support.uploads import DAY_MS, SEED, WIN, played_online, record, upload

pytestmark = pytest.mark.django_db


def lobby():
    return [game["id"] for game in Client().get("/api/v1/games").json()["games"]]


def switch(client, game, audience):
    return post(client, f"games/{game.id}/audience", audience=audience)


def places(game, follower):
    """The addresses that lead a follower of ada to the game."""
    paths = ["/", "/watch/", "/notices/", "/players/ada/", "/api/v1/players/ada/game"]
    return {path for path in paths if game.id in follower.get(path).text}


def test_the_switch_lists_one_game_and_takes_it_off_again():
    own, follower = client_of(ada := account()), client_of(account("bob"))
    post(follower, "players/ada/follow")
    earlier, game = played_online(ada, *WIN), played_online(ada, WIN[0])
    listed_kind = start(ada, "42")
    assert places(game, follower) == set()

    assert switch(own, game, True).json()["audience"] is True
    invited = places(game, follower)
    assert places(earlier, follower) == set()

    assert switch(own, game, False).json()["audience"] is False
    assert places(game, follower) == set()
    send(ada, listed_kind, listed_kind.position.legal_moves[0])
    assert invited == places(listed_kind, follower) >= {"/", "/watch/", "/players/ada/"}


def test_a_guests_program_starts_with_an_audience_and_the_next_game_has_none(client):
    state = post(client, "games", kind="relaxed", seed=SEED, audience=True).json()
    post(client, f"games/{state['id']}/actions", type="place", cell=WIN[0].cell, version=0)
    assert lobby() == [state["id"]]
    assert post(client, "games", kind="relaxed", seed=SEED).json()["audience"] is False


def test_an_untouched_game_that_is_dealt_again_takes_the_new_choice():
    first = start(ada := account(), SEED, "relaxed", audience=True)
    again = start(ada, SEED, "relaxed", audience=False)
    assert (again, again.audience, Game.objects.get().audience) == (first, False, False)


def test_only_its_player_switches_and_only_in_a_relaxed_game(client):
    own, game = client_of(ada := account()), played_online(ada)
    assert switch(client, game, True).status_code == 403
    assert switch(own, start(ada, "42"), False).status_code == 422
    assert "true / false" in switch(own, game, "yes").json()["message"]
    assert post(own, "games", kind="random", audience=True).status_code == 400
    assert (Game.objects.count(), Game.objects.filter(audience=True).count()) == (2, 0)


@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.LIVES])
def test_a_stuck_game_stays_in_the_lobby_until_its_loss_is_accepted(rules):
    game = start(ada := account(), CARELESS_LOSES, "relaxed", rules=rules, audience=True)
    while not game.position.is_over:
        send(ada, game, careless(game.position.view))
    assert (game.outcome, lobby()) == ("", [game.id])
    send(ada, game, "resign")
    assert lobby() == []


def test_an_account_that_hides_its_games_shows_none_of_them():
    game = start(ada := account(), SEED, "relaxed", audience=True)
    Player.objects.update(listed=False)
    for steps in (WIN[:1], WIN[1:]):
        send(ada, game, *steps)
        assert places(game, Client()) == set()


def test_an_account_does_not_inherit_a_guests_audience():
    game = start(guest := Viewer(guest="someone"), SEED, "relaxed", audience=True)
    send(guest, game, WIN[0])
    assert lobby() == [game.id]
    ada = Player.objects.get(pk=account().player_id)
    for hooks in all_hooks():
        hooks.claim(guest.guest, ada)
    assert lobby() == []


def test_an_upload_turns_the_switch_only_if_it_names_it(client):
    sent = record(*WIN[:3], age_ms=5000)
    assert upload(client, sent)["stored"]["audience"] is False
    for audience, listed in [(True, True), (None, True), (False, False), (None, False)]:
        assert upload(client, sent | {"audience": audience})["stored"]["audience"] is listed
        assert lobby() == [sent["id"]] * listed


def test_a_backlog_is_not_live_and_calls_no_spectators(client, monkeypatch):
    called = []
    monkeypatch.setattr("game.play.audience.announce", lambda _, it: called.append(it.game))
    upload(client, record(WIN[0], age_ms=DAY_MS))
    upload(client, record(*WIN[:3], age_ms=DAY_MS) | {"audience": True})
    upload(client, record(*WIN, age_ms=100_000) | {"audience": True})
    assert lobby() == called == []
    upload(client, (live := record(WIN[0], age_ms=2000)) | {"audience": True})
    assert lobby() == [*set(called)] == [live["id"]]


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
@pytest.mark.django_db(transaction=True)
def test_it_is_exported_and_verified():
    game = start(ada := account(), SEED, "relaxed", audience=True)
    send(ada, game, WIN[0])
    [exported] = json.loads(b"".join(client_of(ada).get("/settings/games.json")))["games"]
    assert (exported["audience"], list(faults())) == (True, [])
    Game.objects.filter(pk=(other := start(ada, "42")).pk).update(audience=True)
    assert list(faults()) == [f"game {other.id}: it has an audience, which its kind cannot invite"]


def test_a_watched_relaxed_deal_is_unranked_and_so_is_the_same_deal_afterwards():
    game = start(bob := account("bob"), SEED, "relaxed")
    send(bob, game, "hint", WIN[0])
    assert (game.seed, game.ranked, start(bob, SEED).ranked) == (SEED, False, False)
