"""No page gives a game up unasked."""

import html
import re
from datetime import timedelta

import pytest

from game.models import Game, Race
from game.models.ids import new_sealed_seed
from tests.plays import NO_PLACE, WON
from tests.support.client import post
from tests.support.games import account, play, send, start
from tests.support.races import running, waiting
from tests.support.reading import client_of, link, text_of

pytestmark = pytest.mark.django_db


def agree(client, question):
    action, inner = re.search(
        r'<form class="cluster" method="post" action="(.*?)">(.*?)</form>', question.text, re.DOTALL
    ).groups()
    fields = {}
    for name, value in re.findall(r'name="(.*?)" value="(.*?)"', inner):
        fields.setdefault(name, []).append(html.unescape(value))
    return client.post(action, fields, follow=True)


def outcome(game):
    return Game.objects.get(pk=game.pk).outcome


def test_the_question_names_the_game_and_its_score_and_leads_back_to_it():
    browser = client_of(ada := account())
    game = play(ada, WON, steps=12)
    assert game.position.score > 0
    question = browser.post("/games/", {"kind": "seed", "seed": "Grüße"}, follow=True)
    assert f"Deal {WON['seed']} ” stands at {game.position.score} of 52" in text_of(question)
    assert link(question, "Back to that game") == f"/games/{game.id}/"
    assert (outcome(game), Game.objects.count()) == ("", 1)
    assert agree(browser, question).context["state"].seed == "grüße"
    assert outcome(game) == "resigned"


@pytest.mark.parametrize("kind", ["random", "fair", "daily", "practice"])
def test_every_kind_asks(kind, monkeypatch):
    monkeypatch.setattr("game.play.seeds.ask", lambda *job: new_sealed_seed())
    browser = client_of(ada := account())
    path, fields = "/games/", {"kind": kind}
    if kind == "practice":
        path, fields = f"/games/{play(account('bob'), NO_PLACE).id}/practice/", {"version": 1}
    game = Game.objects.get(pk=browser.post(path, fields).url.split("/")[2])
    send(ada, game, game.position.legal_moves[0])
    if kind == "daily":
        tomorrow = game.daily_id + timedelta(days=1)
        monkeypatch.setattr("game.daily.mode.today", lambda: tomorrow)
    question = browser.post(path, fields, follow=True)
    assert ("Give up your game?" in question.text, outcome(game)) == (True, "")
    assert agree(browser, question).context["state"].version == 0
    assert outcome(game) == "resigned"


def test_agreeing_covers_only_the_game_that_was_named():
    browser = client_of(ada := account())
    play(ada, WON, steps=1)
    old_question = browser.post("/games/", {"kind": "seed", "seed": "7"}, follow=True)
    newer = play(ada, NO_PLACE, steps=1)
    assert link(agree(browser, old_question), "Back to that game") == f"/games/{newer.id}/"
    assert outcome(newer) == ""


def test_nobody_is_asked_about_an_untouched_game_another_kind_or_through_the_api():
    browser = client_of(ada := account())
    start(ada, "5")
    assert "give-up" not in browser.post("/games/", {"kind": "seed", "seed": "6"}).url
    game = play(ada, WON, steps=1)
    assert "give-up" not in browser.post("/games/", {"kind": "random"}).url
    assert post(browser, "games", {"seed": "7"}).status_code == 201
    assert outcome(game) == "resigned"


def test_a_racer_is_asked_before_another_race_or_leaving(monkeypatch):
    monkeypatch.setattr("game.races.starting.take_contest_seed", lambda: WON["seed"])
    browser = client_of(ada := account())
    race, game, _ = running(ada, account("bob"))
    other = waiting(account("cy"))
    for path, fields in [
        (f"/races/{other.id}/join/", {}),
        ("/races/new/", {"advisor": 1}),
        ("/races/new/", {"listed": "true"}),
        (f"/races/{race.id}/leave/", {}),
    ]:
        question = browser.post(path, fields, follow=True)
        assert link(question, "Back to that game") == f"/games/{game.id}/", path
    assert (Race.objects.count(), other.racers.count(), outcome(game)) == (2, 1, "")
    agree(browser, question)
    assert outcome(game) == "resigned"


def test_a_racer_who_agrees_has_given_up_before_the_next_race_is_dealt():
    browser = client_of(ada := account())
    _, game, _ = running(ada, account("bob"))
    agree(browser, browser.post("/races/new/", {"listed": "true"}, follow=True))
    assert (outcome(game), Race.objects.count()) == ("resigned", 2)


def test_the_question_posts_nowhere_else_and_is_for_the_player_alone(client):
    browser = client_of(ada := account())
    url = f"/games/{(game := play(ada, WON, steps=1)).id}/give-up/"
    for target in ("/accounts/logout/", "https://example.org/games/", "//example.org/games/", ""):
        assert browser.get(url, {"to": target}).status_code == 404
    assert client.get(url, {"to": "/games/"}).url == f"/games/{game.id}/"
