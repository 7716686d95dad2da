from concurrent.futures import ThreadPoolExecutor

import pytest

from game.core.viewers import Viewer
from game.engine import Place, seal
from game.models import Entry, Game
from game.play.visibility import player_state
from game.refusals import Refusal
from tests.plays import NO_PLACE, WON
from tests.support.games import account, play, send, start


@pytest.fixture(params=["account", "guest"])
def viewer(request, db):
    return account() if request.param == "account" else Viewer(guest="key")


def test_asking_again_returns_an_untouched_game(viewer):
    assert start(viewer) == start(viewer)
    assert start(viewer, "42") == start(viewer, " #042 ")
    assert Game.objects.count() == 2


def test_starting_another_resigns_the_open_game_of_that_kind_only(viewer):
    shuffled, chosen = start(viewer), play(viewer, WON, steps=5)
    assert start(viewer, WON["seed"]) != chosen
    outcomes = dict(Game.objects.values_list("id", "outcome"))
    assert (outcomes[shuffled.id], outcomes[chosen.id]) == ("", "resigned")


def test_a_game_without_an_action_counts_for_nothing(db):
    ada = account()
    start(ada, WON["seed"])
    start(ada, "2")
    assert not Entry.objects.exists()
    assert play(ada, WON).entry.score == 52


def test_resigning_at_once_counts(db):
    ada = account()
    send(ada, start(ada), "resign")
    assert Entry.objects.get().score == 0


def test_only_the_first_game_on_a_seed_counts(db):
    ada = account()
    lost, won = play(ada, NO_PLACE), play(ada, WON)
    assert lost.seed == won.seed
    assert (Entry.objects.get().game, player_state(won).ranked) == (lost, False)


def test_a_sealed_deal_does_not_count_again_once_its_seed_is_shown(db):
    ada = account()
    game = start(ada)
    before, after = player_state(game), send(ada, game, "resign")
    assert (before.seed, before.seal, len(after.seed)) == (None, seal(after.seed), 32)
    assert not start(ada, after.seed).ranked


def test_a_guests_game_is_on_no_leaderboard(db):
    play(Viewer(guest="key"), WON)
    assert not Entry.objects.exists()


def test_a_bad_seed_leaves_the_open_game_alone(viewer):
    game = start(viewer, "1")
    send(viewer, game, Place(5))
    with pytest.raises(Refusal, match="“!”"):
        start(viewer, "hey!")
    assert Game.objects.get().outcome == ""


@pytest.mark.parametrize("who", ["player", "guest"])
def test_requests_at_the_same_moment_get_the_same_game(site, who):
    visitor = getattr(site, who)()
    visitor.start("1")
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: visitor.post("games", {"kind": "random"}), range(6)))
    assert sorted(reply.status_code for reply in replies) == [200] * 5 + [201]
    assert len({reply.json()["id"] for reply in replies}) == 1
