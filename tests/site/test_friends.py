"""The page that leads to a party, a race, a challenge or a tournament."""

import pytest
from playwright.sync_api import expect

from game.engine.players import Strength
from game.models import Race
from tests.support.games import play_dealt
from tests.support.groups import club_of, enter, score, tournament_of
from tests.support.parties import host_party
from tests.support.reading import link, text_of
from tests.support.table import PHONE, press


@pytest.mark.django_db
@pytest.mark.parametrize("query", ["", "?when=now", "?when=%00", "?when=later"])
def test_now_is_chosen_unless_later_is_asked_for(client, query):
    text = text_of(client.get(f"/friends/{query}"))
    offered = [way for way in ("Party", "Race", "Challenge", "Tournament") if f" {way} " in text]
    assert offered == (["Challenge", "Tournament"] if "later" in query else ["Party", "Race"])


@pytest.mark.django_db
def test_it_lists_only_the_viewers_clubs_and_tournaments(people):
    ada, bob, cy = people
    club = club_of(ada, bob)
    ours, made = tournament_of(ada, club=club["id"], name="Ours"), tournament_of(ada, name="Open")
    page = bob.http.get("/friends/")
    assert link(page, "Tuesday Club") == f"/clubs/{club['id']}/"
    assert link(page, "Ours") == f"/tournaments/{ours['id']}/"
    assert made["id"] not in page.text
    assert made["id"] in ada.http.get("/friends/").text

    enter(cy, made)
    page = cy.http.get("/friends/")
    assert (made["id"] in page.text, ours["id"] in page.text) == (True, False)
    assert ("Tuesday" in page.text, link(page, "Found a club")) == (False, "/clubs/")


@pytest.mark.django_db
def test_the_last_finished_game_is_offered_as_a_challenge_unless_its_deal_is_secret(people):
    ada = people[0]
    assert "Send your last game" not in ada.http.get("/friends/?when=later").text
    game = play_dealt(ada.viewer, Strength.MASTER, "resign", moves=3, kind="fair")
    score(ada, tournament_of(ada), 5)
    page = ada.http.get("/friends/?when=later")
    assert link(page, "Send your last game") == f"/challenges/{game.id}/"


@pytest.mark.django_db
def test_a_private_site_shows_it_only_to_members(people, client, settings):
    settings.KINGSITE_PRIVATE = True
    assert client.get("/friends/").url.startswith("/accounts/login/")
    text = text_of(people[0].http.get("/friends/"))
    assert ("Host a party" in text, "They need no account" in text) == (True, False)


def test_each_way_is_one_tap_from_its_answer(site, window):
    page = window(site.player(), "/friends/", **PHONE)
    press(page, "Start a race")
    page.wait_for_url("**/races/*/")
    assert not Race.objects.get(pk=page.url.split("/")[4]).listed

    page = window(site.player(), "/friends/", **PHONE)
    press(page, "Whenever we like", "link")
    press(page, "Start a tournament", "link")
    press(page, "Make the tournament")
    expect(page.get_by_role("button", name="Play deal 1")).to_be_visible()

    page = window(site.guest(), "/friends/?when=later", **PHONE)
    press(page, "Play a deal")
    expect(page.locator("[data-stock]")).to_be_visible()

    page.goto("/friends/")
    page.get_by_label("The party’s code").fill(host_party(site.guest())["code"].lower())
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Join the party")).to_be_visible()
