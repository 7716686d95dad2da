"""What the result card is told about a result."""

import pytest
from django.test import Client

from game.engine.players import Strength
from game.models import Game
from game.races import referee
from tests.plays import WON
from tests.profiles.feats import relax, win
from tests.support import client as guest
from tests.support.games import account, play_dealt, review_all, send, start
from tests.support.lives import SEED, won_with
from tests.support.races import running
from tests.support.reading import client_of

pytestmark = pytest.mark.django_db


def changes(viewer, game, **headers):
    answer = client_of(viewer).get(f"/api/v1/games/{game.id}/changes", headers=headers)
    return {change["key"]: change["text"] for change in answer.json()["changes"]}


def stop_after(viewer, moves):
    send(viewer, game := start(viewer, SEED), *won_with(3)[:moves], "resign")
    return game


def test_only_its_player_is_told():
    game = relax(account())
    for reader in (Client(), client_of(account("bob"))):
        assert reader.get(f"/api/v1/games/{game.id}/changes").json()["code"] == "forbidden"
    assert Client().get("/api/v1/games/none/changes").status_code == 404


def test_a_game_that_goes_on_or_was_struck_has_changed_nothing():
    ada = account()
    assert changes(ada, start(ada)) == {}
    Game.objects.filter(pk=(struck := relax(ada)).pk).update(voided=True)
    assert changes(ada, struck) == {}


def test_a_trophy_belongs_to_the_game_that_earned_it():
    first, second = relax(ada := account()), relax(ada)
    assert changes(ada, first) == {"trophy": "Trophy: First win"}
    assert changes(ada, second) == {"wins": "Relaxed win no. 2"}
    assert changes(ada, first, **{"Accept-Language": "de"})["trophy"].endswith("Erster Sieg")


@pytest.mark.usefixtures("one_deal")
def test_several_trophies_are_counted():
    game = win(ada := account(), "random")
    assert changes(ada, game) == {"trophy": "4 new trophies"}


@pytest.mark.usefixtures("one_deal")
def test_a_races_trophy_comes_with_its_end():
    ada, bob = account(), account("bob")
    _race, hers, his = running(ada, bob)
    send(ada, hers, *won_with(3)[:20], "resign")
    assert changes(ada, hers) == {}
    send(bob, his, won_with(3)[0], "resign")
    referee.finish_all()
    assert (changes(ada, hers), changes(bob, his)) == ({"trophy": "Trophy: Race winner"}, {})


def test_a_best_score_has_to_beat_an_earlier_one():
    ada = account()
    games = [stop_after(ada, moves) for moves in (20, 20, 40, 30)]
    assert [changes(ada, game) for game in games] == [{}, {}, {"best": "Your best score"}, {}]


def test_a_fastest_win_has_to_beat_an_earlier_one(clock):
    ada, told = account(), []
    for hours, seconds in enumerate((50, 60, 40)):
        clock(10, hours=hours)
        send(ada, game := start(ada, SEED), won_with(3)[0])
        clock(10, hours=hours, seconds=seconds)
        send(ada, game, *won_with(3)[1:])
        told.append(changes(ada, game).get("best"))
    assert told == [None, None, "Your fastest win"]


def test_a_days_first_result_tells_the_streak_and_the_seventh_a_trophy(clock):
    ada, told = account(), []
    for day in range(1, 9):
        clock(day)
        told.append(changes(ada, relax(ada, moves=1)))
        assert changes(ada, relax(ada, moves=1)) == {}
    assert told[:2] == [{}, {"streak": "2 days in a row"}]
    assert [each.get("trophy") for each in told[5:]] == [None, "Trophy: Full week", None]
    clock(10)
    assert changes(ada, relax(ada, moves=1)) == {}


def test_a_daily_deal_tells_its_own_streak(clock):
    ada = account()
    clock(8)
    relax(ada, moves=1)
    for day in (9, 10):
        clock(day)
        game = start(ada, kind="daily")
        send(ada, game, game.position.legal_moves[0], "resign")
    assert changes(ada, game)["streak"] == "2 days in a row"


def test_a_tier_is_told_once_by_the_game_that_reaches_it(monkeypatch):
    seeds = (f"deal-{number}" for number in range(10))
    monkeypatch.setattr("game.play.mode.new_sealed_seed", lambda: next(seeds))
    ada = account()
    games = [play_dealt(ada, Strength.MASTER) for _ in range(8)]
    assert not [game for game in games if "tier" in changes(ada, game)]
    review_all()
    told = [changes(ada, game).get("tier") for game in games]
    assert [text for text in told if text] == ["New tier: Jack", "New tier: Queen"]


def test_a_guest_is_told_of_a_best_but_has_no_trophies(client):
    def told(state):
        return client.get(f"/api/v1/games/{state['id']}/changes").json()["changes"]

    for steps in (5, 30):
        state = guest.play(client, WON, steps)
        resign = {"type": "resign", "version": state["version"]}
        guest.post(client, f"games/{state['id']}/actions", resign)
    assert told(state) == [{"key": "best", "text": "Your best score"}]
    assert told(guest.play(client, WON)) == []
