"""Challenges as their senders see them, and as those do who come late."""

import importlib
import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from game.analysis.services import start_practice
from game.challenges import selectors as challenges
from game.challenges.services import answer_challenge
from game.core.days import today
from game.core.hooks import faults
from game.core.viewers import Viewer
from game.engine import Place, Rules
from game.models import Game
from game.play.starting import start_game
from tests.plays import NO_PLACE, WON
from tests.support.client import sign_up
from tests.support.games import account, play, review_all, send, start
from tests.support.reading import client_of, link, rows_of, story_of, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _one_deal(monkeypatch):
    monkeypatch.setattr("game.play.seeds.ask", lambda *job: WON["seed"])


def guests_game(client, path="/games/", *, moves):
    """Begun by a button, and given up after so many moves of the reference game."""
    address = client.post(path, {"kind": "seed", "seed": WON["seed"]}).url
    game = Game.objects.get(pk=address.split("/")[2])
    send(Viewer(guest=game.guest), game, *WON["steps"][:moves], "resign")
    return game


def answer(name, challenge, *steps):
    game = answer_challenge(viewer=(viewer := account(name)), game_id=challenge.id)
    send(viewer, game, *steps)
    return game


def test_a_guest_finds_the_answers_from_the_home_page_also_after_signing_up(client):
    game = guests_game(client, moves=5)
    answer("bob", game, Place(5))
    assert "Your challenges" not in client.get("/").text
    answer("cy", game, "resign")
    assert link(client.get("/"), "1 answer") == f"/challenges/{game.id}/"
    sign_up(client, "ada")
    answer("dan", game, Place(5), "resign")
    page = client.get(link(client.get("/"), "2 answers"))
    assert "1 of 52 Send the challenge" in text_of(page)
    assert [it.player.name for it in page.context["answers"]] == ["dan", "cy"]


def test_the_home_page_looks_for_answers_among_the_newest_games(monkeypatch):
    monkeypatch.setattr(challenges, "LOOKED_BACK", 2)
    answer("bob", play(ada := account(), WON, "resign", steps=5), "resign")
    for seed, is_offered in [("second", True), ("third", False)]:
        send(ada, start(ada, seed), "resign")
        assert ("1 answer" in client_of(ada).get("/").text) == is_offered


def test_answers_come_a_page_at_a_time(monkeypatch):
    monkeypatch.setattr(challenges, "ANSWERS_PAGE", 1)
    game = play(ada := account(), WON, "resign", steps=5)
    worse, better = answer("bob", game, "resign"), answer("cy", game, *WON["steps"])
    browser, path = client_of(ada), f"/challenges/{game.id}/"
    first = browser.get(path)
    second = browser.get(path + link(first, "Next"))
    assert (first.context["answers"], second.context["answers"]) == ([better], [worse])


def test_the_score_to_beat_and_the_help_that_went_into_it_are_shown(client):
    game = start(ada := account(), kind="relaxed", rules=Rules.EASY)
    send(ada, game, "hint", Place(5), "undo", "hint", *WON["steps"])
    told = "played with help. Hints: 2. Moves taken back: 1."
    page = text_of(client.get(f"/challenges/{game.id}/"))
    assert (told in page, "Can you win this deal too?" in page) == (True, True)
    own = guests_game(client, f"/challenges/{game.id}/accept/", moves=1)
    assert "Score to match: 52 of 52" in client.get(f"/games/{own.id}/").text
    assert f"ada : A relaxed game, {told}" in text_of(client.get(f"/compare/{own.id}/{game.id}/"))


def test_a_guests_answer_stays_the_answer_after_logging_in(client):
    game = play(account("ada"), WON, "resign", steps=5)
    older = play(account("bob"), WON, "resign", steps=1)
    own = guests_game(client, f"/challenges/{game.id}/accept/", moves=2)
    older.player.set_password("four kings abroad")
    older.player.save()
    client.post("/accounts/login/", {"login": "bob", "password": "four kings abroad"})
    assert client.get(f"/challenges/{game.id}/").url == f"/compare/{own.id}/{game.id}/"


def test_after_midnight_a_daily_challenge_says_when_it_opens_again(monkeypatch):
    game, begun = start(ada := account(), kind="daily"), account("bob")
    send(ada, game, "resign")
    start(begun, kind="daily")
    monkeypatch.setattr("game.daily.mode.today", lambda: today() + timedelta(days=1))
    for late in (Client(), client_of(account("cy"))):
        page = text_of(late.get(f"/challenges/{game.id}/"))
        assert ("opens again" in page, "Take the challenge" in page) == (True, False)
    assert "Resume your game" in client_of(begun).get(f"/challenges/{game.id}/").text


def test_a_challenge_from_the_middle_of_a_game_is_not_counted(client):
    won = play(ada := account("ada"), WON)
    practice = start_practice(viewer=ada, game_id=won.id, version=len(WON["steps"]) - 1)[0]
    send(ada, practice, WON["steps"][-1])
    game = answer("bob", practice, WON["steps"][-1])
    page = client_of(Viewer(game.player_id)).get("/players/bob/")
    assert (story_of(page)["record"].wins, "not counted" in rows_of(page)[0]) == (0, True)


def test_the_migration_has_older_answers_reviewed():
    game = answer("bob", play(account("ada"), WON, "resign", steps=5), *WON["steps"][:9], "resign")
    Game.objects.filter(pk=game.pk).update(to_analyse=False)
    assert len(list(faults())) == 1
    migration = importlib.import_module("game.migrations.0014_review_challenges")
    migration.queue(apps, SimpleNamespace(connection=connection))
    review_all()
    assert (list(faults()), game.review.counts) == ([], False)


def test_a_challenge_from_practice_says_that_it_begins_in_the_middle(client):
    whole = play(ada := account(), NO_PLACE)
    part = start_practice(viewer=ada, game_id=whole.id, version=2)[0]
    send(ada, part, *NO_PLACE["steps"][2:])
    pages = [client.get(f"/challenges/{game.id}/").text for game in (whole, part)]
    assert ["in the middle of the deal" in page for page in pages] == [False, True]


def test_an_easy_challenge_invites_to_a_game_that_can_be_started():
    easy = start_game(viewer=(ada := account()), kind="relaxed", seed=None, rules=Rules.EASY)[0]
    send(ada, easy, "resign")
    game = answer("bob", easy)
    page = (bob := client_of(Viewer(game.player_id))).get(f"/games/{game.id}/").text
    form = page.partition("Try the classic rules")[0].rpartition("<form")[2]
    started = bob.post("/games/", dict(re.findall(r'name="(kind|rules)" value="(\w+)"', form)))
    new = Game.objects.get(pk=started.url.split("/")[2])
    assert (new.kind, new.rules) == ("relaxed", "classic")
