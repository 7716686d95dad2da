"""A link leads to its page, whatever the sentence around it has left at its end."""

from urllib.parse import quote

import pytest

from game.web.links import mended
from tests.support import walk
from tests.support.games import account
from tests.support.reading import client_of

TAILS = [")", ").", ",", "!", " ", ".", "…", "”", ">", "*", "]:", "。", "\u200b", "\n", ")/", "👍"]
VALUES = dict.fromkeys(("game_id", "other_id", "race_id", "club_id", "tournament_id"), ("aB3",))


def test_every_address_of_the_site_is_found_again():
    names = {"name": ["Jörg", "ada_", "ada-", "x²", "अर्जुन"], "key": ["a-b_"]}
    for path in walk.paths(walk.PLAIN | VALUES | names):
        if not path.startswith("/api/"):
            assert mended(path) == path
            for tail in TAILS:
                assert mended(path + tail) == path
                assert mended((path.removesuffix("/") or "/") + tail) == path
    assert mended("/clubs/aB3/_") == mended("/clubs/aB3//") == "/clubs/aB3/"


@pytest.mark.django_db
@pytest.mark.parametrize("link", ["/tv/?player=J%C3%B6rg_", "/daily/?page=1&day=2026-01-02"])
def test_the_end_of_a_query_is_mended_too(client, link):
    for tail in TAILS:
        assert client.get(link + quote(tail)).url == link


@pytest.mark.django_db
@pytest.mark.parametrize("query", ["next=/clubs/", "to=%2Fgames%2F", "seed=hello!"])
def test_a_path_or_a_seed_in_a_query_keeps_its_end(client, query):
    assert client.get(f"/accounts/login/?{query}").status_code == 200


@pytest.mark.django_db
def test_it_keeps_its_query_and_leads_through_a_private_sites_login(client, settings):
    ada = client_of(account("Jörg"))
    assert ada.get("/players/Jörg%20?page=1").url == "/players/J%C3%B6rg/?page=1"
    assert ada.get("/leaderboard/?kind=fair).").url == "/leaderboard/?kind=fair"
    assert ada.get("/players/?q=who!").status_code == 200
    settings.KINGSITE_PRIVATE = True
    assert client.get("/races/aB3/).", follow=True).redirect_chain[-1][0].endswith("=/races/aB3/")


@pytest.mark.django_db
@pytest.mark.parametrize(
    "path", ["/nothing/).", "/%2Fexample.org/)", "/%2Fexample.org/?a)", "/api/v1/games)"]
)
def test_what_is_no_page_stays_unknown(client, path):
    assert client.get(path).status_code == 404
