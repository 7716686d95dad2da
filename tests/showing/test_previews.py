import re
from html import unescape

import pytest

from tests.plays import WON
from tests.support.games import account, play, send, start

pytestmark = pytest.mark.django_db
SITE = "https://kings.example"


@pytest.fixture
def preview(client, settings):
    settings.KINGSITE_URL = SITE

    def read(path, **headers):
        page = client.get(path, headers=headers).text
        found = re.findall(r'property="og:([\w:]+)" content="([^"]*)"', page)
        assert len(found) == len(dict(found))
        return {name: unescape(value) for name, value in found}

    return read


@pytest.mark.parametrize(
    ("path", "address"),
    [
        ("/?utm_source=chat", "/"),
        ("/players/Zoë/?page=1", "/players/Zo%C3%AB/"),
        ("/tv/?bare=1&player=Zo%C3%AB&fbclid=1", "/tv/?player=Zo%C3%AB"),
        ("/leaderboard/?kind=daily&x=1", "/leaderboard/?kind=daily"),
        ("/accounts/login/?next=/clubs/a/join/secret/", "/accounts/login/"),
        ("/accounts/password/reset/key/1-secret/", "/"),
        ("/nowhere/", "/"),
    ],
)
def test_a_preview_has_its_pages_plain_address(preview, path, address):
    account("Zoë")
    assert preview(path)["url"] == SITE + address


@pytest.mark.parametrize("path", ["/invitations/secret/", "/clubs/a/join/secret/"])
def test_an_invitations_key_stays_out_of_its_preview(preview, path):
    assert "url" not in (tags := preview(path))
    assert "title" in tags


def test_a_games_preview_is_its_picture_in_the_pages_language(preview, client):
    game = play(ada := account(), WON, steps=-1)
    before = preview(f"/games/{game.id}/?bare=1")
    assert before["url"] == f"{SITE}/games/{game.id}/"
    send(ada, game, WON["steps"][-1])
    tags = preview(f"/games/{game.id}/")
    assert tags["image"].startswith(f"{SITE}/games/{game.id}/picture.png?")
    assert tags["image"] != before["image"]
    assert (tags["image:width"], tags["image:height"]) == ("1200", "630")
    assert "52 of 52" in tags["image:alt"]
    german = preview(f"/games/{game.id}/", accept_language="de")["image"]
    assert client.get(german.removeprefix(SITE))["Content-Language"] == "de"
    assert "\nAllow: /games/*/picture.png\nDisallow" in client.get("/robots.txt").text


def test_a_challenges_preview_does_not_give_the_deal_away(preview):
    game = play(account(), WON)
    assert preview(f"/challenges/{game.id}/")["image"].endswith("/preview-challenge.jpg")


@pytest.mark.parametrize(("kind", "is_private"), [("daily", False), ("random", True)])
def test_a_game_that_strangers_cannot_see_has_the_stock_picture(
    preview, client, settings, kind, is_private
):
    game = start(account(), kind=kind)
    settings.KINGSITE_PRIVATE = is_private
    client.force_login(game.player)
    assert preview(f"/games/{game.id}/")["image"] == f"{SITE}/static/img/preview.jpg"
    assert ("Embed" in client.get(f"/games/{game.id}/").text) != is_private
