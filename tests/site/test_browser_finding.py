"""A newcomer finds their way: a short menu, and little between the home page and a game."""

import re

import pytest
from playwright.sync_api import expect

from game.models import Game
from tests.support.lobby import move

PHONE = {"viewport": {"width": 390, "height": 844}}


def follow(page, *names):
    """Presses a visible link or button of each name, on one page after the other."""
    for name in names:
        main = page.locator("main")
        control = main.get_by_role("link", name=name).or_(main.get_by_role("button", name=name))
        with page.expect_navigation():
            control.first.press("Enter")


def test_the_menu_has_six_places_beside_the_accounts(site, window):
    ada = site.player()
    links = window(ada).get_by_role("navigation", name="Site").get_by_role("link")
    places = ["Play", "Daily deal", "With friends", "Watch", "Leaderboard", "Learn"]
    expect(links).to_have_text([*places, ada.name, "Settings"])


@pytest.mark.parametrize(
    ("has_account", "taps", "kind", "rules"),
    [
        (False, ["Play now"], "relaxed", "easy"),
        (False, ["More ways to play", "Play relaxed"], "relaxed", "easy"),
        (True, ["More ways to play", "Play ranked"], "fair", "classic"),
        (True, ["Daily deal", "Play"], "daily", "lives"),
        (False, ["Daily deal", "Play"], "warmup", "lives"),
    ],
)
def test_a_game_is_two_taps_from_home(site, window, has_account, taps, kind, rules):
    page = window(site.player() if has_account else site.guest(), **PHONE)
    follow(page, *taps)
    expect(page.locator("[data-stock]")).to_have_attribute("data-card", re.compile(".."))
    game = Game.objects.get(pk=page.url.split("/")[4])
    assert (game.kind, game.rules) == (kind, rules)


def test_a_party_with_friends_is_two_taps_from_home(site, window):
    page = window(site.guest(), **PHONE)
    follow(page, "With friends", "Host a party")
    expect(page.get_by_text("The party’s code")).to_be_visible()


def test_watching_is_one_tap_from_home_and_has_tv_above_the_lobby(site, window):
    ada = site.player()
    move(ada, ada.start())
    page = window(site.guest(), **PHONE)
    follow(page, "Watch")
    expect(page.locator("#tv")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("heading", name="All games")).to_be_in_viewport()
    expect(page.locator(".tile", has_text=re.compile(rf"{ada.name}\b"))).to_be_visible()


def test_on_a_new_site_each_empty_place_says_what_to_do_next(make_site, window):
    page = window(make_site().player("ada"), **PHONE)
    lists = ["", "?period=week", "?by=skill"]
    others = ["/friends/", "/notices/", "/players/ada/", "/players/?q=nobody"]
    for path in [f"/leaderboard/{query}" for query in lists] + others:
        page.goto(path)
        empty = page.locator("main .empty:visible")
        expect(empty, path).to_have_count(1)
        expect(empty.locator("a, button").first, path).to_be_visible()
