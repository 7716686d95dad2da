"""The frames: who their viewer is, what they refuse, and that there are no more."""

import re

import pytest
from django.test import Client

from game.models import Player
from tests.plays import WON
from tests.support import walk
from tests.support.games import account, play, start
from tests.support.reading import client_of, text_of

pytestmark = pytest.mark.django_db


def may_be_framed(response):
    policy = response.headers.get("Content-Security-Policy", "")
    forbidden = ["frame-ancestors 'none'" in policy, response.get("X-Frame-Options") == "DENY"]
    assert forbidden[0] == forbidden[1]
    return not forbidden[0]


def without_clocks(response):
    return re.sub(r'(elapsed_ms|now)": ?(\d+|"[^"]*")|data-read-at="\d+"', "", response.text)


def test_a_frame_and_its_calls_are_the_same_for_its_player_and_a_stranger(settings):
    own, game = client_of(ada := account()), play(ada, WON, steps=3)
    own.cookies[settings.LANGUAGE_COOKIE_NAME] = "fr"
    for path in (f"/embed/games/{game.id}/", "/embed/tv/", f"/api/v1/games/{game.id}?anonymous=1"):
        mine, theirs = own.get(path), Client().get(path)
        assert (mine.status_code, without_clocks(mine)) == (200, without_clocks(theirs))
        assert not mine.cookies
        assert not theirs.cookies
        assert "Cookie" not in mine["Vary"]
        assert "Accept-Language" in mine["Vary"]
        assert not re.search('csrf|method="post"|js/site/page', mine.text)


def test_an_anonymous_call_has_none_of_its_senders_rights():
    own, game = client_of(ada := account()), start(ada, kind="daily")
    assert own.get(f"/api/v1/games/{game.id}").status_code == 200
    assert own.get(f"/api/v1/games/{game.id}?anonymous=1").status_code == 403


@pytest.mark.parametrize(
    ("query", "language"),
    [("", "es"), ("?language=de", "de"), ("?language=xx", "es"), ("?language=", "es")],
)
def test_the_address_or_else_the_browser_chooses_the_language(client, query, language):
    page = client.get(f"/embed/tv/{query}", headers={"Accept-Language": "es-MX"})
    assert f'<html lang="{language}"' in page.text


def assert_refused(response, status, words):
    assert (response.status_code, may_be_framed(response)) == (status, True)
    assert words in text_of(response)
    assert not response.cookies
    assert not re.search('<header|<form|id="boot"|ada', response.text)


def test_a_sealed_contest_is_refused_even_to_its_player():
    own, game = client_of(ada := account()), start(ada, kind="daily")
    assert_refused(own.get(f"/embed/games/{game.id}/"), 403, "deal")


def test_a_hidden_player_is_refused():
    own, game = client_of(ada := account()), play(ada, WON)
    Player.objects.update(listed=False)
    assert_refused(own.get(f"/embed/games/{game.id}/"), 403, "not shown on other sites")
    assert own.get("/embed/tv/?player=ada").status_code == 403


def test_a_private_site_refuses_its_members_too_and_tells_no_game_from_none(settings):
    own, game = client_of(ada := account()), play(ada, WON)
    settings.KINGSITE_PRIVATE = True
    for path in (f"games/{game.id}/", "games/none/", "tv/"):
        assert_refused(own.get(f"/embed/{path}"), 403, "This site is private")


def test_what_does_not_exist_is_refused_in_the_frame(client):
    assert_refused(client.get("/embed/games/none/"), 404, "There is no such game.")
    assert_refused(client.get("/embed/tv/?player=nobody"), 404, "player")


@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_no_other_address_may_be_framed():
    own, game = client_of(ada := account()), play(ada, WON)
    names = ("race_id", "other_id", "tournament_id", "club_id")
    values = walk.PLAIN | dict.fromkeys(names, ("none",)) | {"game_id": [game.id], "name": ["ada"]}
    framed = {
        path
        for path in (*walk.paths(values), "/embed/", "/embed/nowhere/")
        for visitor in (own, Client())
        for query in ("", "?anonymous=1&bare=1&framed=1")
        if may_be_framed(visitor.get(path + query))
    }
    assert framed == {f"/embed/games/{game.id}/", "/embed/tv/"}
