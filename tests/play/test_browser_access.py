"""The page on every screen, and without one."""

import pytest
from playwright.sync_api import expect

from tests.plays import NO_PAIRS, NO_PLACE, WON
from tests.support.axe import violations
from tests.support.table import PHONE, Table

SCREENS = [
    (360, 640),
    (640, 360),
    (390, 844),
    (844, 390),
    (768, 1024),
    (800, 760),
    (1024, 768),
    (1280, 720),
    (2560, 1300),
]

_BOTTOM = "document.querySelector('.game-screen').getBoundingClientRect().bottom"


@pytest.mark.parametrize("moves", [0, 16, None], ids=["placing", "clearing", "lost"])
def test_the_table_needs_no_scrolling_in_the_longer_language(site, window, open_game, moves):
    table = open_game(moves, game=NO_PLACE, locale="de-DE", reduced_motion="reduce")
    for view in (table, Table.open(window, site.guest(), table.opened, locale="de-DE")):
        for width, height in SCREENS:
            view.page.set_viewport_size({"width": width, "height": height})
            assert view.page.evaluate(_BOTTOM) <= height + 1, (width, height)
            assert view.cell(0).bounding_box()["width"] >= 54


def test_magnified_four_times_the_page_scrolls_down_and_stays_playable(open_game):
    table = open_game(viewport={"width": 320, "height": 256})
    assert table.cell(13).bounding_box()["width"] >= 44
    assert table.page.evaluate("document.documentElement.scrollWidth") == 320
    table.cell(13).click()
    table.reaches(1)


@pytest.mark.parametrize("options", [PHONE, {"color_scheme": "dark"}], ids=["phone", "dark"])
def test_axe_finds_nothing_in_any_phase_or_dialog(site, window, open_game, options):
    table = open_game(**options)
    assert violations(table.page) == []
    state = table.player.play(table.opened, WON["steps"][:16])
    table.reaches(16)
    table.control("dismiss").click()
    table.click(0, 6, 0)
    assert violations(table.page) == []
    for dialog in ("help", "settings", "share", "resign"):
        table.control(dialog).click()
        assert violations(table.page) == [], dialog
        table.page.keyboard.press("Escape")

    watched = Table.open(window, site.guest(), state, **options)
    watched.control("back").click()
    watched.reaches(15)
    assert violations(watched.page) == []

    for ended in (open_game(None, game=game, **options) for game in (WON, NO_PLACE, NO_PAIRS)):
        expect(ended.change("rank")).to_be_visible()
        assert violations(ended.page) == []


def test_each_cell_is_named_with_its_card_its_mark_and_its_place(open_game):
    table = open_game(1)
    expect(table.cell(0)).to_have_accessible_name("4 of diamonds, king’s cell, row 1, column 1")
    expect(table.cell(6)).to_have_accessible_name("empty, centre, row 2, column 3")
    expect(table.stock).to_have_accessible_name("8 of spades, stock of 51 cards")
    table.page.keyboard.press("b")
    expect(table.spoken).to_contain_text("Row 1: 4 of diamonds, empty, empty, empty. Row 2:")


def test_cards_phases_and_removals_are_announced_to_player_and_spectator(site, window, open_game):
    table = open_game(14)
    watched = Table.open(window, site.guest(), table.opened)
    heard, overheard = (view.spoken.locator("p").last for view in (table, watched))

    table.click(14)
    expect(heard).to_have_text("Next card: 3 of diamonds.")
    expect(overheard).to_have_text(
        "Placed: 7 of spades, row 4, column 3. Next card: 3 of diamonds."
    )
    table.click(15)
    expect(heard).to_have_text("Clear. Remove tens, and pairs that make ten. 7 possible removals.")
    expect(overheard).to_contain_text("Clearing.")
    expect(table.cell(0)).to_have_accessible_description("can be removed")
    table.click(0, 9)
    expect(overheard).to_contain_text("Removed: 4 of diamonds and 6 of clubs.")


def test_the_table_speaks_german(open_game):
    table = open_game(4, locale="de-DE")
    expect(table.control("undo")).to_have_text("Rückgängig")
    expect(table.cell(4)).to_have_accessible_name("leer, Bubenfeld, Reihe 2, Spalte 1")
    table.click(5)
    expect(table.status).to_have_text("Buben gehören nur an den linken und rechten Rand.")
