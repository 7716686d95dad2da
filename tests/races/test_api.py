from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from game.advisor.jobs import line_of
from game.engine import Place, seal
from game.engine.players import Strength
from game.models import Entry, Game, Rating
from tests.support.races import race_of, seed_of, skip_countdown, wait_for_race


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def test_a_whole_race(site):
    ada, bob, guest = site.player(), site.player(), site.guest()
    made = ada.post("races")
    route = f"races/{made.json()['id']}"
    assert (made.status_code, made.json()["status"]) == (201, "waiting")
    assert guest.post("races").status_code == guest.post(f"{route}/join").status_code == 403
    assert ada.post(f"{route}/start").status_code == 422
    assert [r["player"] for r in bob.post(f"{route}/join").json()["racers"]] == [ada.name, bob.name]
    assert site.player().post(f"{route}/start").status_code == 403
    race = ada.post(f"{route}/start").json()
    assert (race["status"], race["seed"]) == ("countdown", None)
    assert [(racer["game"], racer["place"]) for racer in race["racers"]] == [(None, None)] * 2

    games = [racer["game"] for racer in wait_for_race(guest, race["id"], "running")["racers"]]
    ada.play(ada.get(f"games/{games[0]}").json(), line_of(seed_of(race), Strength.MASTER))
    assert [v.get(route).json()["racers"][0]["score"] for v in (ada, bob, guest)] == [52, 0, 0]
    over = bob.post(f"{route}/leave").json()["race"]
    assert [(racer["score"], racer["place"]) for racer in over["racers"]] == [(52, 1), (0, 2)]
    assert seal(over["seed"]) == race["seal"]
    assert ada.get("ratings").json()["me"]["rating"] == over["racers"][0]["rating_after"] > 1500
    rows = guest.get(f"deals/{over['seed']}/leaderboard").json()["rows"]
    # A deal's leaderboard is classic, so of games with lives it has only flawless wins.
    assert [row["game"] for row in rows] == games[:1]
    assert guest.post(f"{route}/rematch").status_code == 403
    assert bob.post(f"{route}/rematch").json()["id"] == guest.get(route).json()["rematch"]


@pytest.mark.parametrize("race_id", ["A" * 12, "x", "%00"])
def test_an_unknown_race_is_not_found(site, race_id):
    ada = site.player()
    answers = [ada.post(f"races/{race_id}/{do}") for do in ("join", "start", "leave", "rematch")]
    answers.append(ada.get(f"races/{race_id}"))
    assert {(answer.status_code, answer.json()["code"]) for answer in answers} == {
        (404, "not_found")
    }


@pytest.mark.parametrize("options", [{"advisor": 0}, {"advisor": 4}, {"listed": "perhaps"}])
def test_a_bad_option_names_its_field(site, options):
    answer = site.player().post("races", options)
    assert answer.status_code == 400
    assert f"“{next(iter(options))}”" in answer.json()["message"]


def test_of_twelve_who_join_at_once_seven_get_a_seat(site):
    maker, *rivals = [site.player() for _ in range(13)]
    route = f"races/{maker.post('races').json()['id']}"
    answers = at_once(*[partial(rival.post, f"{route}/join") for rival in rivals])
    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [422] * 5
    assert len(maker.get(route).json()["racers"]) == 8


def test_starts_and_deals_at_once_happen_once(site):
    ada, bob = site.player(), site.player()
    race_id = ada.post("races").json()["id"]
    bob.post(f"races/{race_id}/join")
    answers = at_once(*[partial(ada.post, f"races/{race_id}/start")] * 3)
    assert len({answer.json()["seal"] for answer in answers if answer.is_success}) == 1
    skip_countdown(race_id)
    at_once(*[partial(wait_for_race, bob, race_id, "running")] * 6)
    assert Game.objects.filter(race=race_id).count() == 2


def test_racers_who_move_and_finish_at_once_are_rated_once(site):
    racers = [site.player() for _ in range(6)]
    race, *states = race_of(*racers)
    line = line_of(seed_of(race), Strength.MASTER)[:12]
    states = at_once(*[partial(r.play, s, line) for r, s in zip(racers, states, strict=True)])
    seen = site.guest().get(f"races/{race['id']}").json()["racers"]
    assert [(racer["state"]["version"], racer["state"]["ahead"]) for racer in seen] == [(12, 0)] * 6
    resign = {"type": "resign", "version": 12}
    routes = [f"games/{state['id']}/actions" for state in states]
    at_once(*[partial(r.post, route, resign) for r, route in zip(racers, routes, strict=True)])
    assert racers[0].get(f"races/{race['id']}").json()["status"] == "finished"
    assert Entry.objects.filter(game__race=race["id"]).count() == 6
    ratings = Rating.objects.filter(player__racers__race=race["id"])
    assert [rating.races for rating in ratings] == [1] * 6


def test_one_race_can_end_while_the_next_with_the_same_players_begins(site):
    racers = [site.player() for _ in range(4)]
    race, *_ = race_of(*racers)
    for _ in range(3):
        for racer in race["racers"]:
            # Only those who have acted are rated.
            visitor = next(each for each in racers if each.name == racer["player"])
            state = visitor.get(f"games/{racer['game']}").json()
            visitor.play(state, [Place(*state["legal"][0])])
        racers.reverse()
        following = racers[0].post("races").json()["id"]
        for racer in racers[1:]:
            racer.post(f"races/{following}/join")
        racers[0].post(f"races/{following}/start")
        skip_countdown(following)
        *answers, begun = at_once(
            *[partial(racer.post, f"races/{race['id']}/leave") for racer in racers],
            partial(wait_for_race, racers[0], following, "running"),
        )
        assert {answer.status_code for answer in answers} == {200}
        wait_for_race(racers[0], race["id"], "finished")
        race = begun
    assert [racer.get("ratings").json()["me"]["races"] for racer in racers] == [3] * 4
    assert "deadlock" not in site.log
