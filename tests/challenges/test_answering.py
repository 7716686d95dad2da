"""Answering a challenge: who gets a try, and what both players then see."""

import pytest
from django.test import Client

from game.accounts.services import delete_account
from game.advisor.jobs import line_of
from game.core.hooks import faults
from game.engine import Rules
from game.engine.players import Strength
from game.engine.solver import solve
from game.models import Game, Notice, Player
from tests.plays import NO_PLACE, WON
from tests.support.games import play, play_dealt, send, start
from tests.support.reading import link

pytestmark = pytest.mark.django_db


def accept(http, game):
    return Game.objects.get(pk=http.post(f"/challenges/{game.id}/accept/").url.split("/")[2])


def test_a_challenge_has_one_try_and_both_see_the_comparison(people, client):
    ada, bob, _ = people
    game = play(ada.viewer, NO_PLACE, steps=3)
    assert client.get(f"/challenges/{game.id}/").status_code == 403
    send(ada.viewer, game, *NO_PLACE["steps"][3:])
    assert f"ada scored {game.score} of 52" in client.get(f"/challenges/{game.id}/").text
    answer = accept(bob.http, game)
    assert (accept(bob.http, game), answer.seed) == (answer, game.seed)
    assert accept(Client(), game) != answer
    send(bob.viewer, answer, *line_of(game.seed, Strength.MASTER))
    assert bob.http.get(f"/challenges/{game.id}/").url == f"/compare/{answer.id}/{game.id}/"
    assert accept(bob.http, game) == game
    page = ada.http.get(link(ada.http.get("/notices/"), "Someone has tried"))
    compared = ada.http.get(link(page, "Compare"))
    assert compared.context["games"] == [game, answer]
    assert compared.context["parted"] > 0
    elsewhere = play_dealt(ada.viewer, Strength.MASTER)
    assert client.get(f"/compare/{game.id}/{elsewhere.id}/").status_code == 404

    delete_account(player=Player.objects.get(name="ada"))
    assert not Notice.objects.exists()
    assert bob.http.get(f"/games/{answer.id}/").status_code == 200
    assert list(faults()) == []


def test_a_challenge_keeps_the_easy_rules(people):
    ada, bob, _ = people
    game = start(ada.viewer, kind="relaxed", rules=Rules.EASY)
    send(ada.viewer, game, *solve(game.position))
    answer = accept(bob.http, game)
    state = send(bob.viewer, answer, *solve(answer.position)[:20], "hint")
    assert (state.rules, state.result.outcome) == ("easy", "assisted")
    assert bob.http.get(f"/challenges/{game.id}/", follow=True).context["parted"] == 21


def test_todays_deal_is_answered_with_ones_one_try_at_it(people, client):
    ada, bob, cy = people
    game = play_dealt(ada.viewer, Strength.MASTER, kind="daily")
    assert client.post(f"/challenges/{game.id}/accept/").status_code == 403
    answer = accept(bob.http, game)
    assert answer.kind == "daily"
    assert bob.http.get(f"/compare/{answer.id}/{game.id}/").status_code == 403
    send(bob.viewer, answer, "resign")
    second = play_dealt(cy.viewer, Strength.CASUAL, kind="daily")
    assert "You have played this deal already" in cy.http.get(f"/challenges/{game.id}/").text
    assert cy.http.post(f"/challenges/{game.id}/accept/", follow=True).context["games"][1] == game
    assert ada.http.get("/stamp/").json()["notices"] == 1
    cy.http.post(f"/challenges/{answer.id}/accept/")
    assert ada.http.get(f"/challenges/{game.id}/").context["answers"] == [second, answer]
    assert bob.http.get(f"/challenges/{answer.id}/").context["answers"] == [second]


def test_whoever_has_played_the_deal_before_gets_no_second_try(people):
    ada, bob, _ = people
    game, earlier = play(ada.viewer, WON), play(bob.viewer, WON, "resign", steps=4)
    compared = bob.http.post(f"/challenges/{game.id}/accept/", follow=True)
    assert compared.context["games"] == [earlier, game]
