"""Choosing a race's rules, and what lives decide."""

import pytest

from game.core.hooks import faults
from game.engine import Rules
from game.models import Game, Race, Racer
from game.races import starting
from game.races.selectors import race_state
from tests.support.games import account, give_up_after_a_move, send
from tests.support.groups import LocalVisitor, club_of
from tests.support.lives import (
    SEED,
    going_out,
    hearts_on,
    medals_on,
    up_to_the_first_life,
    won_with,
)
from tests.support.races import pass_time, running
from tests.support.reading import client_of, rows_of, text_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _one_deal(monkeypatch):
    monkeypatch.setattr(starting, "take_contest_seed", lambda: SEED)


def test_lives_come_before_time_and_equal_losses_share_a_place(client):
    lines = [going_out(), going_out(), won_with(2), won_with(2), won_with(3)]
    viewers = [account(f"racer{number}") for number in range(len(lines))]
    race, *games = running(*viewers)
    for viewer, game, line in zip(viewers, games, lines, strict=True):
        send(viewer, game, *line)
        pass_time(race.id, seconds=1)

    racers = race_state(race.id).racers
    assert [(r.place, r.lives) for r in racers] == [(4, 0), (4, 0), (2, 2), (3, 2), (1, 3)]
    assert racers[0].rating_after == racers[1].rating_after < racers[3].rating_after
    page = client.get(f"/races/{race.id}/")
    on_the_card, *in_the_table = hearts_on(page)[:6]
    assert (on_the_card, in_the_table) == (3, [3, 2, 2, 0, 0])
    assert [":" in row for row in rows_of(page)] == [True, True, True, False, False]
    assert list(faults()) == []
    Racer.objects.filter(game=games[1]).update(place=5)
    assert list(faults()) == [f"race {race.id}: its places differ from a recount"]


@pytest.mark.parametrize(
    ("rules", "places", "medals"),
    [(Rules.LIVES, [1, 1, 3], []), (Rules.CLASSIC, [1, 2, 3], [1, 2, 3])],
)
def test_giving_up_first_pays_only_in_a_classic_race(ada, bob, cy, client, rules, places, medals):
    race, a, b, c = running(ada, bob, cy, rules=rules)
    send(cy, c, "resign")
    give_up_after_a_move(ada, a)
    pass_time(race.id, seconds=5)
    give_up_after_a_move(bob, b)
    assert [racer.place for racer in race_state(race.id).racers] == places
    assert medals_on(client.get(f"/races/{race.id}/")) == medals


def test_a_life_lost_past_the_horizon_stays_hidden(ada, bob, client):
    race, a, b = running(ada, bob)

    def seen_by_a_stranger():
        racer = client.get(f"/api/v1/races/{race.id}").json()["racers"][0]
        return racer["lives"], racer["state"]["lives"], hearts_on(client.get(f"/races/{race.id}/"))

    assert send(ada, a, *up_to_the_first_life()).lives == 2
    assert seen_by_a_stranger() == (3, 3, [3, 3])
    assert race_state(race.id, ada).racers[0].lives == 2
    send(bob, b, *won_with(3))
    assert seen_by_a_stranger() == (2, 2, [2, 3])


def test_lives_lost_after_the_result_do_not_count(ada, bob):
    race, a, b = running(ada, bob)
    send(ada, a, "hint", *up_to_the_first_life())
    send(bob, b, "resign")
    racer = race_state(race.id).racers[0]
    assert (racer.lives, racer.state.lives) == (3, 2)


def test_a_waiting_race_is_given_again_only_for_the_same_rules(ada, client):
    maker = LocalVisitor(ada)
    bodies = [{}, {"rules": "classic"}, {"rules": "lives"}, {"rules": "classic"}]
    answers = [maker.post("races", body) for body in bodies]
    assert [answer.status_code for answer in answers] == [201, 201, 200, 200]
    races = [answer.json() for answer in answers]
    assert [race["rules"] for race in races] == ["lives", "classic"] * 2
    rooms = [text_of(client.get(f"/races/{race['id']}/")) for race in races[:2]]
    assert [("Three lives" in room, "Classic rules" in room) for room in rooms] == [
        (True, False),
        (False, True),
    ]
    assert "Waiting · classic rules" in text_of(client.get("/races/"))


def test_a_countdown_against_the_advisor_is_given_again_only_for_the_same_rules(ada):
    maker = LocalVisitor(ada)
    assert maker.post("races", {"advisor": 1}).json()["rules"] == "lives"
    assert maker.post("races", {"advisor": 1, "rules": "classic"}).json()["rules"] == "classic"


@pytest.mark.parametrize("rules", ["easy", "three", "", 3])
def test_other_rules_are_refused_with_the_choices(ada, rules):
    by_api = LocalVisitor(ada).post("races", {"rules": rules})
    by_form = client_of(ada).post("/races/new/", {"rules": rules})
    for refusal in (by_api, by_form):
        assert (refusal.status_code, "Expected: lives, classic." in refusal.text) == (400, True)
    assert not Race.objects.exists()


def test_a_classic_race_deals_classic_games_and_so_does_its_rematch(ada, bob):
    race, a, b = running(ada, bob, rules=Rules.CLASSIC)
    assert [send(who, game, "resign").lives for who, game in [(ada, a), (bob, b)]] == [None] * 2
    assert starting.rematch(viewer=bob, race_id=race.id).rules == "classic"
    assert set(Game.objects.values_list("rules", flat=True)) == {"classic"}
    Race.objects.update(rules=Rules.LIVES)
    assert list(faults()) == [f"race {race.id}: a game has other rules than it"]


def test_a_clubs_race_has_lives(ada):
    owner = LocalVisitor(ada)
    owner.http.post(f"/clubs/{club_of(owner)['id']}/race/")
    assert Race.objects.get().rules == "lives"
