"""A tournament's rules, and lives in its matchpoints."""

import csv
from itertools import product

import pytest

from game.accounts.services import delete_account
from game.core.hooks import faults
from game.models import Entrant, Game, Player, Tournament
from game.models.notation import read_lives, read_score, write_score
from game.tournaments.selectors import weekly_tournament
from tests.support.games import send
from tests.support.groups import close, club_of, enter, score, tournament_of
from tests.support.lives import SEED, hearts_on, won_with
from tests.support.reading import text_of

pytestmark = pytest.mark.django_db


def test_every_result_has_a_character_of_its_own_and_stored_ones_keep_their_meaning():
    results = [(None, None), *product(range(53), (None, 0, 1, 2, 3))]
    marks = "".join(write_score(*result) for result in results)
    assert [(read_score(mark), read_lives(mark)) for mark in marks] == results
    assert [write_score(score) for score in (None, 0, 25, 52)] == list(".AZu")


def test_lives_separate_equal_scores_and_time_does_not(people):
    ada = people[0]
    cup = tournament_of(ada)
    Tournament.objects.update(seeds=[SEED, ""])
    for who, lives in zip(people, (2, 2, 3), strict=True):
        send(who.viewer, Game.objects.get(pk=enter(who, cup)["id"]), *won_with(lives))

    def rows():
        assert list(faults()) == []
        found = ada.get(f"tournaments/{cup['id']}").json()["rows"]
        return [(row["rank"], row["points"], row["scores"], row["lives"]) for row in found]

    expected = [(1, 4, [52, None], [3, None]), *[(2, 1, [52, None], [2, None])] * 2]
    assert rows() == expected
    assert hearts_on(ada.http.get(f"/tournaments/{cup['id']}/")) == [3, 2, 2]
    file = ada.http.get(f"/tournaments/{cup['id']}/results.csv").content.decode("utf-8-sig")
    head, first, *_ = csv.reader(file.splitlines())
    assert head[5:] == ["score_1", "points_1", "score_2", "points_2", "lives_1", "lives_2"]
    assert first[5:] == ["52", "4", "", "0", "3", ""]

    close(cup)
    delete_account(player=Player.objects.get(name="cy"))
    assert rows() == expected
    Entrant.objects.filter(player=ada.viewer.player_id).update(scores=write_score(52, 1))
    assert list(faults()) == [f"tournament {cup['id']}: its standings differ from a recount"]


def test_a_classic_one_has_no_lives_anywhere(people):
    ada = people[0]
    ada.http.post("/tournaments/", {"name": "Cup", "deals": "1", "rules": "classic"})
    cup = {"id": Tournament.objects.get().id}
    assert score(ada, cup, 5).rules == "classic"
    state = ada.get(f"tournaments/{cup['id']}").json()
    assert (state["rules"], state["me"]["lives"]) == ("classic", [None])
    page = text_of(ada.http.get(f"/tournaments/{cup['id']}/"))
    assert ("classic rules" in page, "lives" in page) == (True, False)
    Tournament.objects.update(rules="lives")
    assert list(faults()) == [f"tournament {cup['id']}: a game has other rules than it"]


def test_the_weekly_one_and_a_clubs_button_give_lives(people):
    ada = people[0]
    ada.http.post("/tournaments/", {"club": club_of(ada)["id"]})
    listed = ada.get("tournaments").json()["tournaments"]
    assert [(each["rules"], enter(ada, each)["lives"]) for each in listed] == [("lives", 3)] * 2


def test_a_weekly_one_that_was_stored_as_classic_stays_so(people):
    stored = weekly_tournament()
    stored.rules = "classic"
    stored.save()
    [listed] = people[0].get("tournaments").json()["tournaments"]
    assert (listed["rules"], enter(people[0], listed)["rules"]) == ("classic", "classic")
