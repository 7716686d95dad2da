import time

import pytest
from playwright.sync_api import expect

from tests.plays import WON
from tests.support.table import PHONE, SocketRelay, Touchscreen


def test_the_card_can_be_picked_up_before_its_cell_is_clicked(open_game):
    table = open_game()
    table.click("stock")
    expect(table.stock).to_have_attribute("aria-pressed", "true")
    table.click(6)
    table.reaches(1)
    assert table.stored()["board"][6] == "4D"


def test_a_card_held_by_its_corner_lands_on_the_cell_that_it_covers_most(open_game):
    table = open_game()
    card, cell = table.stock.bounding_box(), table.cell(5).bounding_box()
    pointer = (cell["x"] - 0.3 * cell["width"] + 4, cell["y"] + 4)

    table.drag((card["x"] + 4, card["y"] + 4), pointer)

    table.reaches(1)
    assert pointer[0] < cell["x"]
    assert table.board()[5] == "4D"


def test_a_card_over_a_wrong_and_a_legal_cell_lands_on_the_legal_one(open_game):
    table = open_game(4)
    (x, y), (legal_x, _) = table.centre(5), table.centre(4)
    table.drag(table.centre("stock"), (0.6 * x + 0.4 * legal_x, y))
    table.reaches(5)
    assert table.board()[4] == "JH"


def test_a_wrong_drop_springs_back_and_says_why(open_game):
    table = open_game(4)
    table.drag(table.centre("stock"), table.centre(5))

    expect(table.status).to_have_text("Jacks go only on the left and right edges.")
    card = table.stock.locator(".piece")
    card.evaluate("card => Promise.all(card.getAnimations().map(motion => motion.finished))")
    assert card.bounding_box() == table.stock.bounding_box()
    assert table.stored()["version"] == 4


def test_escape_ends_a_drag_without_a_move(open_game):
    table = open_game()
    table.page.mouse.move(*table.centre("stock"))
    table.page.mouse.down()
    table.page.mouse.move(*table.centre(5))
    assert table.painted().marked("target") == [5]
    table.page.keyboard.press("Escape")
    table.page.mouse.up()
    assert table.painted().board() == [None] * 16
    assert table.painted().marked("target") == []


def test_each_wrong_removal_is_explained(open_game):
    table = open_game(16)
    for spots, why in [
        ((0, 6), "4 and 9 make 13, not ten."),
        ((4,), "Face cards stay on the board."),
        ((0, 4), "Face cards stay on the board."),
        ((1,), "No partner on the board: 8 needs 2 to make ten."),
        (("stock",), "First remove every pair and every ten."),
    ]:
        table.click(*spots)
        expect(table.status).to_have_text(why)
        assert table.painted().marked("held") == []
    table.drag(table.centre(0), table.centre(1))
    expect(table.status).to_have_text("4 and 8 make 12, not ten.")
    table.drag(table.centre("stock"), table.centre(2))
    expect(table.status).to_have_text("First remove every pair and every ten.")
    assert table.stored()["version"] == 16


def test_a_placed_card_neither_moves_nor_is_covered(open_game):
    table = open_game(2)
    table.click(0)
    expect(table.status).to_contain_text("That cell is taken.")
    table.drag(table.centre(0), table.centre(5))
    expect(table.status).to_have_text("A placed card never moves.")
    assert table.stored()["version"] == 2


@pytest.mark.parametrize("way", ["second click", "Escape"])
def test_a_held_card_lights_its_partners_until_it_is_let_go(open_game, way):
    table = open_game(16)
    removable = [0, 2, 3, 5, 6, 7, 9, 12, 14, 15]
    assert table.marked("legal") == removable
    table.click(6)
    assert (table.painted().marked("held"), table.marked("legal")) == ([6], [3, 6, 7])
    table.page.keyboard.press(way) if way == "Escape" else table.click(6)
    assert (table.painted().marked("held"), table.marked("legal")) == ([], removable)


def test_the_lights_can_be_switched_off_for_good(open_game):
    table = open_game(4)
    assert table.marked("legal") == [4, 7, 8, 11]
    table.switch("Light up where a card can go", on=False)
    assert table.marked("legal") == []
    table.page.reload()
    table.connected()
    assert table.marked("legal") == []


def test_quick_taps_all_count_and_neither_zoom_nor_select(open_game):
    table = open_game(16, **PHONE)
    fingers = Touchscreen(table.page)
    four, six, seven, three = map(table.centre, (0, 9, 14, 15))

    for point in (seven, three):
        table.page.touchscreen.tap(*point)
    # The second thumb comes down before the first is up.
    fingers.send("touchStart", {0: four})
    fingers.send("touchStart", {0: four, 1: six})
    fingers.send("touchEnd", {0: four})
    fingers.send("touchEnd", {})

    table.reaches(18)
    assert table.stored()["removed"] == ["7S", "3D", "4D", "6C"]
    assert table.page.evaluate("[visualViewport.scale, String(getSelection())]") == [1, ""]


def test_two_fingers_on_the_board_still_zoom_and_make_no_move(open_game):
    table = open_game(**PHONE)
    fingers = Touchscreen(table.page)
    (left, y), (right, _) = table.centre(5), table.centre(6)

    fingers.send("touchStart", {0: (left, y), 1: (right, y)})
    for spread in range(10, 110, 10):
        fingers.send("touchMove", {0: (left - spread, y), 1: (right + spread, y)})
    fingers.send("touchEnd", {})

    table.page.wait_for_function("() => visualViewport.scale > 1")
    assert table.painted().board() == [None] * 16


def test_a_double_click_on_the_last_ten_does_not_place_the_unseen_card(open_game):
    table = open_game(16)
    table.click(0, 9, 3, 6, 14, 15, 2)
    table.reaches(20)
    line = SocketRelay(table)
    table.stop_clock()

    table.page.mouse.dblclick(*table.centre(5))

    table.reaches(21)
    assert [action["type"] for action in line.actions] == ["remove"]


@pytest.mark.parametrize(("gap", "last"), [(0.27, 21), (0.4, 22)])
def test_a_double_tap_does_not_place_the_unseen_card_but_a_later_tap_does(open_game, gap, last):
    table = open_game(20, **PHONE)
    fingers, began = Touchscreen(table.page), time.time()

    def tap(cell, after):
        fingers.send("touchStart", {0: table.centre(cell)}, timestamp=began + after)
        fingers.send("touchEnd", {}, timestamp=began + after)

    tap(12, 0)
    tap(15, 0.01)
    table.reaches(21)
    tap(15, gap)

    table.painted().reaches(last)
    assert table.stored()["version"] == last


def test_a_tap_takes_the_focus_along_without_its_ring(open_game):
    table = open_game(16, **PHONE)
    table.page.touchscreen.tap(*table.centre(0))
    expect(table.cell(0)).to_be_focused()
    assert table.cell(0).evaluate("cell => cell.matches(':focus-visible')") is False
    table.page.keyboard.press("ArrowRight")
    expect(table.cell(1)).to_be_focused()


def test_a_card_at_rest_lies_below_one_in_hand(open_game):
    table = open_game(15)
    table.play(WON["steps"][15:16])
    table.page.wait_for_function("() => !document.getAnimations().length")
    table.click(0)
    expect(table.page.locator(".is-gliding")).to_have_count(0)


def test_cards_do_not_move_about_for_those_who_ask_for_calm(open_game):
    longest = """cell => {
        cell.click();
        return Math.max(0, ...document.getAnimations().map(a => a.effect.getTiming().duration));
    }"""
    assert open_game().cell(5).evaluate(longest) > 0
    assert open_game(reduced_motion="reduce").cell(5).evaluate(longest) == 0
