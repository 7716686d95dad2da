"""The felt, the card back and the deck that a browser remembers."""

import pytest
from playwright.sync_api import expect

from tests.plays import WON
from tests.support.axe import violations
from tests.support.table import Table


def choose(page, group, name):
    page.get_by_role("group", name=group).get_by_label(name).press("Space")


def test_a_choice_reaches_an_open_game_and_the_next_page(site, window):
    guest = site.guest()
    game = Table.open(window, guest, guest.start(WON["seed"])).page
    expect(game.locator("#game")).to_have_css("background-color", "rgb(21, 91, 58)")
    settings = game.context.new_page()
    settings.goto("/settings/")
    choose(settings, "Felt", "Wine")
    choose(settings, "Card back", "Blue")
    settings.get_by_label("four suit colours").press("Space")
    expect(game.locator("#game")).to_have_css("background-color", "rgb(85, 27, 44)")
    game.get_by_role("button", name="Settings").click()
    expect(game.get_by_role("group", name="Felt").get_by_label("Wine")).to_be_checked()

    settings.goto("/")
    expect(settings.locator(".hero")).to_have_css("background-color", "rgb(85, 27, 44)")
    expect(settings.locator(".card-back").first).to_have_css("--back", "#1d3f8f")
    expect(settings.locator(".suit-C").first).to_have_css("color", "rgb(11, 113, 52)")


@pytest.mark.parametrize("felt", ["Green", "Blue", "Wine", "Slate"])
def test_text_can_be_read_on_each_felt(site, window, felt):
    page = window(site.guest(), "/settings/")
    choose(page, "Felt", felt)
    page.goto("/")
    # axe cannot judge text on a gradient, so the felt takes its lightest colour all over.
    page.locator(".felt").evaluate_all(
        "all => all.forEach(each => each.style.background = 'var(--felt-light)')"
    )
    assert violations(page) == []
