"""Two requests at the worst moment. Only PostgreSQL lets them overlap; SQLite queues them."""

import pytest
from django.db import connection

from game.accounts.services import delete_account
from game.core.hooks import faults
from game.core.viewers import Viewer
from game.engine import Rules
from game.models import Action, FairSeed, Game, Player
from game.play import seeds
from game.refusals import Refusal
from tests.support.games import account, send, start
from tests.support.overlaps import just_before
from tests.support.prepare import gentle_seeds
from tests.support.reading import client_of
from tests.support.uploads import ASTRAY, WIN, played_online, record, upload

pytestmark = pytest.mark.django_db(transaction=True)

INSERT, UPDATE = 'INSERT INTO "game_game"', 'UPDATE "game_game"'


@pytest.mark.parametrize("who", ["account", "guest"])
def test_a_double_tap_gives_one_relaxed_game(who):
    viewer = account() if who == "account" else Viewer(guest="a" * 32)
    for seed in gentle_seeds(Rules.CLASSIC)[:2]:
        FairSeed.objects.get_or_create(seed=seed, advisor=seeds.FOR_BEGINNERS[Rules.CLASSIC].winner)
    with just_before(INSERT, lambda: start(viewer, kind="relaxed")) as second:
        first = start(viewer, kind="relaxed")
    assert first == second[0].result() == Game.objects.get()


@pytest.mark.parametrize("stored", [None, WIN[:2], ASTRAY, (WIN[0], "resign")])
def test_the_same_upload_at_once_is_stored_once(stored):
    ada = account()
    sent = record(*WIN, game_id=stored and played_online(ada, *stored).id)
    one, other = client_of(ada), client_of(ada)
    with just_before(UPDATE, lambda: upload(other, sent)) as second:
        first = upload(one, sent)
    won = Game.objects.get(outcome="won")
    assert first["stored"]["id"] == second[0].result()["stored"]["id"] == won.id
    assert not Game.objects.filter(outcome="").exists()
    assert list(faults()) == []


def test_two_players_who_send_the_same_id_at_once_each_get_their_game():
    sent, ada, bob = record(*WIN), client_of(account()), client_of(account("bob"))
    with just_before(INSERT, lambda: upload(bob, sent)) as second:
        first = upload(ada, sent)
    owners = dict(Game.objects.values_list("id", "player__username"))
    assert owners == {first["stored"]["id"]: "ada", second[0].result()["stored"]["id"]: "bob"}


def test_a_move_just_before_an_upload_is_written_does_not_undo_the_win():
    ada = account()
    game, browser = played_online(ada, *WIN[:2]), client_of(ada)
    with just_before(UPDATE, lambda: send(ada, game, ASTRAY[2]), seconds=2) as move:
        receipt = upload(browser, record(*WIN, game_id=game.id))
    if connection.vendor == "postgresql":
        assert move[0].result().version == 3
        assert (len(receipt["stored"]["actions"]), bool(receipt["note"])) == (len(WIN) + 2, True)
    else:
        assert move[0].exception().code == "stale"
    assert Game.objects.get().progress.line == WIN
    assert list(faults()) == []


def test_a_move_while_an_upload_is_written_is_stale():
    ada = account()
    game, browser = played_online(ada, *WIN[:2]), client_of(ada)
    with just_before('INSERT INTO "game_action"', lambda: send(ada, game, ASTRAY[2])) as move:
        upload(browser, record(*WIN[:9], game_id=game.id))
    with pytest.raises(Refusal, match="has moved on"):
        move[0].result()
    assert Game.objects.get().progress.line == WIN[:9]
    assert list(faults()) == []


def test_an_account_that_is_deleted_during_an_upload_leaves_nothing():
    browser, player = client_of(account()), Player.objects.get()
    with just_before(INSERT, lambda: delete_account(player=player)) as deletion:
        upload(browser, record(*WIN))
    deletion[0].result()
    assert Player.objects.count() == Game.objects.count() == Action.objects.count() == 0
