"""A newcomer on a phone, and the easy rules by every way to move."""

import re

import pytest
from playwright.sync_api import expect

from game.engine import Place, Remove, Rules
from game.engine.coach import dangers
from game.engine.progress import Progress
from game.engine.solver import solve
from game.models import Game
from tests.plays import careless_loss
from tests.support.axe import violations
from tests.support.misfits import GERMAN_TOUCH, misfits
from tests.support.table import PHONE, Table

WORDS = {
    "en-GB": ("Play now", "Your goal", "Won!", "Try the classic rules", "Relaxed, classic rules"),
    "de-DE": ("Jetzt spielen", "Dein Ziel", "Gewonnen!", "Jetzt klassisch", "klassische Regeln"),
}


def game_of(page):
    return Game.objects.get(pk=page.url.split("/")[4])


def easy_game(visitor, seed):
    """The server picks a relaxed game's deal, so only the database can choose it."""
    state = visitor.start(kind="relaxed", rules="easy")
    Game.objects.filter(pk=state["id"]).update(seed=seed)
    return state, Progress.of(seed, rules=Rules.EASY).position


def up_to(position, wanted):
    """The start of a winning line, up to the first position for which `wanted` holds."""
    line = solve(position)
    for count, move in enumerate(line):
        if wanted(position, move):
            return line[:count], position, move
        position = position.play(move)
    raise AssertionError("Take another seed.")


@pytest.mark.parametrize("locale", WORDS)
def test_a_first_visit_goes_from_the_home_page_to_a_win_by_taps_and_hints(site, window, locale):
    play, goal, won, step, classic = WORDS[locale]
    page = window(site.guest(), "/", locale=locale, reduced_motion="reduce", **PHONE)
    hero = page.locator(".hero").inner_text()
    assert not re.search("seed|seal|fair|rank|siegel|gewertet", hero, re.IGNORECASE)
    page.get_by_role("button", name=play).tap()
    table, tips, tapped = Table(page), [], None
    expect(page.locator("#tip")).to_contain_text(goal)
    expect(table.meter("clock")).to_be_hidden()
    expect(page.locator("#risk")).to_be_hidden()

    while (game := game_of(page)).position.stock:
        tips.append(page.locator("#tip:visible").all_inner_texts())
        table.control("hint").tap()
        table.reaches(game.version + 1)
        for cell in table.painted().marked("hint"):
            # At this speed, a second tap on one cell would be taken for a double tap.
            table.cell(cell).press("Enter") if cell == tapped else table.cell(cell).tap()
            tapped = cell
        table.reaches(game.version + 2)
    if not game.outcome:
        table.control("finish").tap()
    expect(table.status).to_contain_text(won)
    runs = [tip[0] for tip, before in zip(tips, [[], *tips], strict=False) if tip and tip != before]
    assert len(runs) == len(set(runs)) >= 4
    assert violations(page) == []

    page.get_by_role("button", name=step).tap()
    expect(page.locator("h1")).to_contain_text(classic)
    expect(page.locator("#tip")).to_contain_text(re.compile("classic rules|klassischen Regeln"))
    page.goto("/")
    expect(page.locator("#play-note")).to_contain_text(classic)


@pytest.mark.parametrize("way", ["taps", "drag", "keys"])
def test_a_pair_is_taken_while_placing_and_no_slip_places_the_next_card(site, window, way):
    guest = site.guest()
    state, start = easy_game(guest, "1")
    line, position, pair = up_to(start, lambda _, move: len(move.cells) == 2)
    table = Table.open(window, guest, guest.play(state, line))
    (one, other), empty = pair.cells, position.board.index(None)
    expect(table.status).to_contain_text("Take the lit cards off")
    expect(table.cell(one)).to_have_accessible_description("can be removed")
    table.click(one, empty)
    if way == "taps":
        table.click(one)
        table.cell(other).dblclick()
    elif way == "drag":
        table.drag(table.centre(one), table.centre(other))
    else:
        for cell in pair.cells:
            table.cell(cell).press("Enter")
    table.reaches(len(line) + 1)
    assert table.painted().board() == list(position.play(pair).board)
    table.control("undo").click()
    table.reaches(len(line) + 2)
    assert table.board() == list(position.board)
    expect(table.stock).to_have_attribute("data-card", position.card)


def test_a_dangerous_move_is_made_only_at_the_second_try(site, window):
    guest = site.guest()
    state, start = easy_game(guest, "1")
    line, position, _ = up_to(
        start, lambda it, _: any(isinstance(m, Place) for m in dangers(it.view))
    )
    cell = next(move.cell for move in dangers(position.view) if not isinstance(move, Remove))
    table = Table.open(window, guest, guest.play(state, line))
    table.cell(cell).dblclick()
    expect(table.status).to_contain_text("Careful: then a")
    assert table.painted().board() == list(position.board)
    table.cell(cell).press("Enter")
    table.reaches(len(line) + 1)


def test_a_loss_has_one_button_which_leads_back_to_where_it_can_be_won(site, window):
    guest = site.guest()
    state, start = easy_game(guest, "1")
    table = Table.open(window, guest, guest.play(state, careless_loss(start)), **GERMAN_TOUCH)
    expect(table.page.get_by_text("Du kannst es noch retten.")).to_be_visible()
    assert misfits(table.page) == []
    table.control("rewind").dblclick()
    expect(table.status).to_contain_text("Von hier kann es aufgehen.")
    guest.play(guest.get(f"games/{state['id']}").json(), solve(game_of(table.page).position))
    expect(table.page.get_by_role("button", name="Jetzt klassisch")).to_be_visible()
    assert misfits(table.page) == []


def test_a_hint_in_a_hopeless_game_offers_the_way_back_too(site, window):
    guest = site.guest()
    state, start = easy_game(guest, "1")
    table = Table.open(window, guest, guest.play(state, careless_loss(start)[:-1]))
    table.control("hint").click()
    expect(table.status).to_contain_text("no move can win")
    table.control("rewind").click()
    expect(table.status).to_contain_text("From here it can be won.")


def test_the_left_handed_layout_mirrors_the_table_but_not_the_board(site, window):
    guest = site.guest()
    table = Table.open(window, guest, guest.start(), **PHONE)
    assert table.centre("stock")[0] < 180
    table.switch("Left-handed layout", True)
    table.page.reload()
    assert table.centre("stock")[0] > 180 > table.centre(0)[0]
    assert misfits(table.page) == []
