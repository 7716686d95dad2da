"""Challenges and comparisons of games with lives."""

import re

import pytest

from game.challenges.services import answer_challenge
from game.engine import Rules
from tests.support.games import account, send, start
from tests.support.lives import SEED, going_out, hearts_on, won_with
from tests.support.reading import client_of, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def challenge(monkeypatch):
    """Ada's win with two lives left, and her client."""
    monkeypatch.setattr("game.play.seeds.ask", lambda *job: SEED)
    game = start(ada := account("ada"), kind="relaxed", rules=Rules.LIVES)
    send(ada, game, *won_with(2))
    game.http = client_of(ada)
    return game


def answer(challenge, name, *moves):
    game = answer_challenge(viewer=(viewer := account(name)), game_id=challenge.id)
    send(viewer, game, *moves)
    game.viewer, game.http = viewer, client_of(viewer)
    return game


def test_a_win_that_cost_a_life_can_be_beaten(challenge, client):
    title = "ada won with 2 of 3 lives left. Can you beat that?"
    assert title in text_of(client.get(f"/challenges/{challenge.id}/"))
    bobs = answer(challenge, "bob")
    assert "Score to beat: 52 of 52" in text_of(bobs.http.get(f"/games/{bobs.id}/"))
    send(bobs.viewer, bobs, *won_with(3))

    his = bobs.http.get(f"/compare/{bobs.id}/{challenge.id}/")
    assert ("You win!" in his.text, hearts_on(his)) == (True, [3, 2])
    assert "bob wins Of two equal scores" in text_of(
        challenge.http.get(f"/compare/{challenge.id}/{bobs.id}/")
    )
    assert "Can you win this deal too?" in client.get(f"/challenges/{bobs.id}/").text


def test_the_winners_score_comes_first_also_for_the_loser(challenge):
    bobs = answer(challenge, "bob", *won_with(3)[:20], "resign")
    page = bobs.http.get(f"/compare/{bobs.id}/{challenge.id}/")
    assert f"ada wins 52 : {bobs.score} " in text_of(page)


def test_answers_go_by_score_and_then_lives_and_only_wins_show_a_time(challenge):
    for name, line in [("bob", going_out()), ("cy", won_with(2)), ("dee", won_with(3))]:
        answer(challenge, name, *line)
    page = challenge.http.get(f"/challenges/{challenge.id}/")
    rows = map(text_of, re.findall(r'<span id="answer-.*?</small>', page.text, re.DOTALL))
    assert [(row.split()[0], ":" in row) for row in rows] == [
        ("dee", True),
        ("cy", True),
        ("bob", False),
    ]
    assert hearts_on(page) == [2, 3, 2, 0]


def test_games_under_different_rules_are_not_compared(challenge, client):
    classic = start(bob := account("bob"), SEED)
    send(bob, classic, *won_with(3))
    page = client.get(f"/compare/{classic.id}/{challenge.id}/")
    assert (page.status_code, "different rules" in page.text) == (404, True)
