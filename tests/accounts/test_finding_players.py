"""Searching for a player, and the list of those whom one follows."""

# ruff: noqa: RUF001

import pytest

from game.models import Follow, Player
from tests.support.games import account
from tests.support.reading import client_of, link

pytestmark = pytest.mark.django_db

#: A name, and ways in which a keyboard or a paste gives it.
SPELLINGS = {
    "MªJosé": ["MªJosé", "majose", "MªJose\u0301", "JOSÉ", "@mªjosé\u00a0"],
    "Straße": ["STRASSE", "straẞe", "ｓｔｒａ", "\u200eStra\u00adße\u200b"],
    "İpek": ["ipek", "IPEK", "ıpek", "İPEK"],
    "Ёлка": ["елка", "ЁЛКА"],
    "علی\u200cرضا": ["علی\u200cرضا", "عليرضا"],
    "한글": ["한", "\u1112\u1161\u11ab"],
    "bob": ["BÖB", "ｂｏｂ"],
}


def test_a_player_is_found_in_any_spelling_and_has_a_profile(client):
    players = {name: Player.objects.create_user(name) for name in SPELLINGS}
    for name, spellings in SPELLINGS.items():
        assert client.get(f"/players/{name}/").context["player"] == players[name]
        for typed in spellings:
            assert client.get("/players/", {"q": typed}).context["found"] == [players[name]], typed


def test_the_name_as_typed_comes_first(client):
    for name in ("Anjose", "José", "Jose", "Josef"):
        account(name)
    found = client.get("/players/", {"q": "josé"}).context["found"]
    assert [player.name for player in found] == ["José", "Jose", "Josef", "Anjose"]


def test_those_whom_one_follows_come_a_page_at_a_time():
    browser = client_of(ada := account())
    others = Player.objects.bulk_create(
        Player(username=name, name=name, skeleton=name) for name in (f"p{n:02}" for n in range(60))
    )
    Follow.objects.bulk_create(Follow(follower_id=ada.player_id, player=it) for it in others)
    first = browser.get("/players/")
    second = browser.get("/players/" + link(first, "Next"))
    assert (first.context["followed"], second.context["followed"]) == (others[:50], others[50:])
    assert 'rel="next"' not in second.text
