import re

import pytest
from django.template import Context, Template

from game.core.viewers import Viewer
from game.leaderboards import selectors as leaderboards
from tests.plays import NO_PLACE, WON
from tests.support.games import account, give_up_after_a_move, play, start
from tests.support.reading import client_of, link, rows_of, text_of

pytestmark = pytest.mark.django_db

DEAL = f"/deals/{WON['seed']}/"


def test_the_leaderboards_of_results_open_on_the_kind_played_last(client):
    play(ada := account(), NO_PLACE)
    assert rows_of(client_of(ada).get("/leaderboard/?by=wins"))[0].startswith("1 ada You")
    assert rows_of(client_of(ada).get("/leaderboard/?kind=random")) == []
    stranger = client.get("/leaderboard/?by=wins")
    assert rows_of(stranger) == []
    assert "Daily deal · Most wins · All time" in text_of(stranger)


def heading(page):
    return text_of(re.search(r"<h2>.*?</h2>", page.text.split("<main")[1])[0])


def current_tabs(page):
    return re.findall(
        r'aria-current="true">([^<]*)', page.text.partition("</main>")[0].split("<main")[1]
    )


def test_it_opens_on_today_and_has_three_tabs(client):
    page = client.get("/leaderboard/")
    assert (heading(page), current_tabs(page)) == ("Daily deal", ["Today"])
    assert link(page, "Play today’s deal") == "/daily/"
    assert "Latest results" not in text_of(page)
    assert '<details class="fold filters">' in page.text
    for tab, title in [
        ("This week", "Daily deal · Most wins"),
        ("Skill", "Who plays best"),
        ("Today", "Daily deal"),
    ]:
        page = client.get("/leaderboard/" + link(page, tab))
        assert (heading(page), current_tabs(page)) == (title, [tab])


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("page=2", "Who plays best"),
        ("bots=1", "Who plays best"),
        ("kind=race", "Race rating"),
        ("kind=race&bots=1", "Race rating"),
        ("kind=race&by=average", "Race · Best average · All time"),
        ("kind=fair", "Fair deal · Most wins · All time"),
        ("kind=fair&by=fastest&period=week", "Fair deal · Fastest win"),
        # These are sent by the folded form, with the fields that it hides or leaves empty.
        ("by=skill&kind=fair&period=day&club=", "Who plays best"),
        ("by=rating&kind=fair&period=all", "Race rating"),
    ],
)
def test_a_shared_address_keeps_its_leaderboard(client, query, title):
    assert heading(client.get(f"/leaderboard/?{query}")) == title


def test_a_tab_keeps_the_kind_and_the_bots_and_returns_to_the_first_page(client):
    page = client.get("/leaderboard/?kind=fair&by=average&bots=1&page=3")
    assert link(page, "Today") == "?kind=fair&bots=1&period=day"


def test_paging_stays_on_todays_leaderboard(client, monkeypatch):
    monkeypatch.setattr(leaderboards, "PAGE_SIZE", 1)
    for name in ("ada", "bea"):
        viewer = account(name)
        give_up_after_a_move(viewer, start(viewer, kind="daily"))
    second = client.get("/leaderboard/" + link(client.get("/leaderboard/"), "Next"))
    assert (current_tabs(second), len(rows_of(second))) == (["Today"], 1)


def test_a_name_has_the_emblem_of_its_profile(client):
    play(account(), WON)
    emblem = Template("{% load play %}{% emblem 'ada' %}").render(Context())
    for path in (DEAL, "/leaderboard/?kind=seed", "/players/?q=ada"):
        assert f"{emblem}<bdi>ada</bdi>" in client.get(path).text
    assert emblem in client.get("/players/ada/").text


def test_a_row_leads_to_its_player_and_to_the_replay_of_the_best_time(client):
    game = play(account(), WON)
    page = client.get("/leaderboard/?kind=seed&by=fastest")
    assert link(page, "ada") == "/players/ada/"
    assert client.get(link(page, "0:")).url == f"/games/{game.id}/"
    assert client.get(f"/players/ada/wins/{10**30}/").status_code == 404


@pytest.mark.parametrize("path", [f"{DEAL}?", "/leaderboard/?kind=seed&"])
def test_the_own_row_follows_a_page_that_lacks_it(path, monkeypatch):
    monkeypatch.setattr(leaderboards, "PAGE_SIZE", 1)
    play(account("bea"), WON)
    play(ada := account(), WON, "resign", steps=3)
    first, second = (client_of(ada).get(f"{path}page={page}") for page in (1, 2))
    assert [row[:5] for row in rows_of(first)] == ["1 bea", "2 ada"]
    assert [row[:9] for row in rows_of(second)] == ["2 ada You"]
    assert link(first, "Next").endswith("page=2")
    assert "Next" not in text_of(second)


def test_bots_are_on_a_deals_leaderboard_only_when_asked_for(client):
    game = play(Viewer(account().player_id, by_token=True), WON)
    page = client.get(DEAL)
    assert rows_of(page) == []
    page = client.get(DEAL + link(page, "Show bots"))
    assert rows_of(page)[0].startswith("1 ada Bot")
    assert link(page, "52") == f"/games/{game.id}/"


def test_a_typed_seed_leads_to_its_one_address(client):
    assert client.get("/deals/%23042/").url == "/deals/42/"
    assert "Deal frohe-grüße" in text_of(client.get("/deals/Frohe Grüße/", follow=True))


def test_a_deal_resumes_the_game_on_it():
    game = play(ada := account(), WON, steps=3)
    assert link(client_of(ada).get(DEAL), "Resume") == f"/games/{game.id}/"
    assert "Resume" not in text_of(client_of(ada).get("/deals/other/"))


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("/leaderboard/?kind=poker", "no such leaderboard"),
        ("/leaderboard/?page=0", "no page with that number"),
        (f"/deals/42/?page={10**30}", "no page with that number"),
        ("/deals/a!b/", "“!”"),
    ],
)
def test_a_bad_address_names_its_fault(client, path, named):
    page = client.get(path)
    assert page.status_code == 400
    assert named in text_of(page)
