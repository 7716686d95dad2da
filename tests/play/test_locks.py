"""Two requests at the worst moment. Only PostgreSQL lets them overlap; SQLite queues them."""

import pytest
from django.db import connection, transaction
from django.db.models import Q

from game.accounts.services import delete_account
from game.core.hooks import faults
from game.core.locks import LockOrderError, lock_games, lock_owner, locking
from game.core.viewers import Viewer
from game.engine import Place
from game.models import Action, Entry, Game, Player
from game.models.revisions import revise
from game.moderation.services import set_barred
from game.play.actions import act
from game.races.entering import leave_race
from game.races.referee import lock_race
from game.races.starting import rematch
from game.refusals import Refusal
from tests.plays import WON
from tests.support.games import account, action_of, play, send, start
from tests.support.overlaps import just_before
from tests.support.races import running

pytestmark = pytest.mark.django_db(transaction=True)


def test_an_account_can_be_deleted_while_its_bot_is_moving():
    ada = account()
    game = start(ada, WON["seed"])
    with just_before('DELETE FROM "game_game"', lambda: send(ada, game, Place(5))) as move:
        delete_account(player=Player.objects.get())
    with pytest.raises(Refusal, match="no such game"):
        move[0].result()
    assert not Game.objects.exists()


@pytest.mark.parametrize("who", ["account", "guest"])
def test_a_new_game_is_not_resigned_by_a_request_that_overlaps_it(who):
    viewer = account() if who == "account" else Viewer(guest="key")
    looking_for_open_games = 'SELECT "game_game"."id" AS "id" FROM'
    with just_before(looking_for_open_games, lambda: start(viewer)) as other:
        game = start(viewer)
    assert other[0].result() == game == Game.objects.get(outcome="")
    assert Game.objects.count() == 1


def test_a_rematch_can_be_asked_for_while_its_maker_leaves_it():
    ada, bob = account("ada"), account("bob")
    race, hers, his = running(ada, bob)
    send(ada, hers, "resign")
    send(bob, his, "resign")
    offered = rematch(viewer=ada, race_id=race.id)
    forgetting = 'UPDATE "game_race" SET "rematch_id"'
    with just_before(forgetting, lambda: rematch(viewer=bob, race_id=race.id)) as asking:
        leave_race(viewer=ada, race_id=offered.id)
    race.refresh_from_db()
    assert race.rematch == asking[0].result() != offered


def about_to_win(*, barred):
    """A call that makes the winning move, and one that gives the account the other standing."""
    ada = account()
    game = play(ada, WON, steps=-1)
    set_barred(player=Player.objects.get(), barred=barred)
    player = Player.objects.get()
    return (
        lambda: send(ada, game, WON["steps"][-1]),
        lambda: set_barred(player=player, barred=not barred),
    )


@pytest.mark.parametrize("barred", [False, True], ids=["barring", "putting back"])
def test_the_leaderboards_are_right_if_an_admin_acts_during_a_result(barred):
    win, change = about_to_win(barred=barred)
    with just_before("SELECT 'commit'", change) as changing, transaction.atomic():
        win()
        connection.cursor().execute("SELECT 'commit'")
    changing[0].result()
    assert list(faults()) == []
    assert Entry.objects.count() == int(barred)


@pytest.mark.parametrize("barred", [False, True], ids=["barring", "putting back"])
def test_the_leaderboards_are_right_if_a_result_comes_while_an_admin_acts(barred):
    win, change = about_to_win(barred=barred)
    with just_before('DELETE FROM "game_standing"', win) as winning:
        change()
    winning[0].result()
    assert list(faults()) == []
    assert Entry.objects.count() == int(barred)


def test_of_two_moves_on_one_version_only_one_is_stored():
    ada = account()
    game = start(ada, WON["seed"])
    writing = "WITH changed" if connection.vendor == "postgresql" else "BEGIN"
    with (
        just_before(writing, lambda: send(ada, game, Place(9)), seconds=30),
        pytest.raises(Refusal, match="moved on"),
    ):
        act(viewer=ada, game_id=game.id, action=action_of(Place(5), 0))
    assert (Game.objects.get().line, Action.objects.count()) == ("p9", 1)


def test_a_move_is_decided_again_if_only_the_revision_has_changed():
    ada = account()
    game = start(ada, WON["seed"])
    writing = "WITH changed" if connection.vendor == "postgresql" else "BEGIN"
    with just_before(writing, lambda: revise(Game.objects.all()), seconds=30):
        send(ada, game, Place(5))
    assert (game.line, game.revision, Action.objects.count()) == ("p5", 2, 1)


@pytest.fixture
def locks():
    ada, bob = account("ada"), account("bob")
    race, hers, his = running(ada, bob)
    return {
        "race": lambda: lock_race(race.id),
        "ada": lambda: lock_owner(ada),
        "bob": lambda: lock_owner(bob),
        "guest": lambda: lock_owner(Viewer(guest="key")),
        "hers": lambda: lock_games(Q(pk=hers.pk)),
        "his": lambda: lock_games(Q(pk=his.pk)),
    }


def test_locks_in_any_other_order_are_an_error(locks):
    for order in ["ada race", "guest race", "hers ada", "hers guest", "bob ada", "his hers"]:
        first, second = order.split()
        with locking():
            locks[first]()
            with locking(), pytest.raises(LockOrderError, match="too late"):
                locks[second]()
    with transaction.atomic(), pytest.raises(LockOrderError, match="inside"):
        locks["race"]()


def test_a_lock_that_is_held_can_be_taken_again_and_a_commit_frees_all(locks):
    taken = []
    with locking():
        for name in ["race", "ada", "hers", "race", "ada", "hers"]:
            locks[name]()
        transaction.on_commit(locking()(lambda: taken.append(locks["his"]())))
    assert len(taken[0]) == 1
