"""A game with lives on its page: for its player, for a spectator, and in its analysis."""

from itertools import accumulate

import pytest
from playwright.sync_api import expect

from game.engine import Position, Rules
from game.models import Game
from tests.plays import first_blocked, line_with_lives
from tests.support.axe import violations
from tests.support.misfits import GERMAN_TOUCH, misfits
from tests.support.table import PHONE, SocketRelay, Table, game_with_lives, press

SEED = "85"
#: It wins with no life left. The first goes when the jack of spades pushes out the 7 of hearts.
LINE = line_with_lives(SEED, 0)
POSITIONS = list(accumulate(LINE, Position.play, initial=Position.deal(SEED, Rules.LIVES)))
AT = first_blocked(SEED, LINE)
BLOCKED, PUSHED, CELL = POSITIONS[AT], POSITIONS[AT + 1], LINE[AT].cell
COSTLY = [move.cell for move in BLOCKED.legal_moves]


@pytest.fixture
def table_after(site, window):
    def open_table(moves, **options):
        player = site.guest()
        state = game_with_lives(player, SEED, moves)
        table = Table.open(window, player, state, **options)
        table.player, table.opened = player, state
        return table

    return open_table


def expect_position(table, position):
    expect(table.lives).to_have_accessible_name(f"{position.lives} of 3 lives")
    expect(table.lives.locator(".lost")).to_have_count(3 - position.lives)
    expect(table.stock).to_have_attribute("data-card", position.card)
    assert table.board() == list(position.board)


def test_a_relaxed_game_can_have_lives_and_teaches_them_once(site, window):
    page = window(site.guest(), "/play/", **PHONE)
    page.get_by_text("Choose the rules").tap()
    press(page, "Three lives")
    table, tip = Table(page), page.locator("#tip")
    expect(table.lives).to_have_accessible_name("3 of 3 lives")
    table.cell(table.marked("legal")[0]).press("Enter")
    expect(tip).to_contain_text("You have three lives.")
    page.reload()
    expect(tip).to_be_visible()
    expect(tip).not_to_contain_text("three lives")


@pytest.mark.parametrize("way", ["tap", "drag", "keys"])
def test_a_blocked_face_card_takes_a_number_cards_cell_for_a_life(table_after, way):
    table = table_after(LINE[:AT], **(PHONE if way == "tap" else {}))
    expect(table.status).to_contain_text("Put it on a marked card. That costs a life.")
    expect(table.cell(CELL)).to_have_accessible_description("makes room, for a life")
    assert table.marked("costly") == COSTLY
    if way == "tap":
        table.cell(CELL).tap()
    elif way == "drag":
        table.drag(table.centre("stock"), table.centre(CELL))
    else:
        table.cell(CELL).press("Enter")
    table.reaches(AT + 1)
    expect_position(table, PUSHED)
    expect(table.status).to_contain_text("The 7 of hearts made room. Place it again.")
    expect(table.spoken).to_contain_text("Life lost. 2 of 3 lives.")
    assert table.marked("costly") == []

    table.control("undo").click()
    table.reaches(AT + 2)
    expect_position(table, BLOCKED)


def test_a_tap_that_was_made_before_the_face_card_came_costs_no_life(table_after):
    table = table_after(LINE[: AT - 1])
    # In a relaxed game no tap has to wait for the server.
    Game.objects.filter(pk=table.opened["id"]).update(kind="practice")
    relay = SocketRelay(table)
    table.stop_clock()
    relay.held = []
    table.click(LINE[AT - 1].cell, CELL)
    relay.until(lambda: relay.held)
    assert table.marked("queued") == [CELL]
    relay.release()
    expect(table.status).to_contain_text("Blocked")
    table.page.clock.run_for(1000)
    table.reaches(AT)
    expect_position(table, BLOCKED)
    assert len(relay.actions) == 1


def test_a_lost_life_has_a_sound_of_its_own(table_after):
    table = table_after(LINE[:AT])
    table.switch("Sound", on=True)
    table.page.evaluate("""() => {
        window.notes = 0;
        OscillatorNode.prototype.start = () => window.notes++;
        OscillatorNode.prototype.stop = () => {};
    }""")
    table.click(CELL)
    table.reaches(AT + 1)
    # An ordinary placement is one note.
    assert table.painted().page.evaluate("notes") == 3


def test_a_spectator_sees_a_life_go_and_steps_back_over_it(site, window, table_after):
    played = table_after(LINE[: AT - 1])
    table = Table.open(window, site.guest(), played.opened)
    state = played.player.play(played.opened, LINE[AT - 1 : AT])
    expect(table.status).to_contain_text("No jack’s cell is free for this jack. That costs a life.")
    assert table.marked("costly") == COSTLY
    expect(table.page.get_by_text("with no life lost after this one")).to_be_visible()
    played.player.play(state, LINE[AT : AT + 1])
    expect(table.status).to_contain_text("The 7 of hearts made room, and is placed again.")
    expect(table.page.locator("#odds").get_by_text("with no more lives lost")).to_be_visible()
    expect_position(table, PUSHED)

    table.control("back").click()
    table.reaches(AT)
    expect_position(table, BLOCKED)
    assert table.marked("costly") == COSTLY


def test_a_win_shows_its_lives_and_is_analysed(table_after):
    table = table_after(LINE)
    page = table.page
    expect(table.status).to_contain_text("With no life to spare.")
    expect(page.locator("#verdict")).to_contain_text(
        "Better moves might have saved the first life."
    )
    expect(page.locator(".graph-life")).to_have_count(3)
    expect(page.get_by_text("count up to the first lost life")).to_be_visible()

    page.get_by_role("button", name="Show me a flawless win").click()
    expect(table.status).to_contain_text("Demonstration")
    page.locator("#scrubber").press("End")
    expect(table.status).to_contain_text("This is how to win without losing a life.")
    expect(table.lives).to_have_accessible_name("3 of 3 lives")

    table.control("retry").click()
    expect(page.locator("h1")).to_contain_text("Practice")
    expect(table.lives).to_have_accessible_name("3 of 3 lives")


def test_a_win_with_every_life_is_flawless(table_after):
    table = table_after(line_with_lives(SEED, 3))
    expect(table.status).to_contain_text("Flawless")
    expect(table.page.locator("#verdict")).to_have_text("Won without losing a life.")
    expect(table.page.locator("#second-chance")).to_be_hidden()


def test_a_game_with_lives_fits_every_screen_in_german(site, window, table_after):
    table = table_after(LINE[:AT], **GERMAN_TOUCH)
    watched = Table.open(window, site.guest(), table.opened, **GERMAN_TOUCH)
    expect(table.page.locator("#tip")).to_contain_text("Du hast drei Leben.")
    assert violations(table.page) == []
    assert misfits(table.page) + misfits(watched.page) == []
    table.player.play(table.opened, LINE[AT:])
    expect(table.page.locator("#graph")).to_be_visible()
    assert misfits(table.page) == []


def test_without_a_life_a_blocked_face_card_ends_the_game(table_after):
    table = table_after(line_with_lives(SEED, None))
    expect(table.status).to_contain_text("No life is left.")
    assert table.marked("costly") == []
    table.control("rewind").click()
    expect(table.status).to_contain_text("From here it can be won.")
