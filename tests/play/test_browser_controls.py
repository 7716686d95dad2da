import re
import time

from playwright.sync_api import expect

from tests.plays import NO_PAIRS, NO_PLACE, WON
from tests.support.table import PHONE, Table, Touchscreen


def test_the_first_costly_undo_asks_and_later_ones_do_not(open_game):
    table = open_game(3)
    question = table.page.get_by_role("alertdialog")

    table.control("undo").click()
    expect(question).to_contain_text("Your ranked result is then 0 of 52")
    table.control("cancel").click()
    assert table.stored()["result"] is None

    table.page.keyboard.press("u")
    table.control("confirm").click()
    table.reaches(4)
    table.page.keyboard.press("Control+z")
    table.reaches(5)
    expect(table.stock).to_have_attribute("data-card", "8S")
    assert table.stored()["result"]["outcome"] == "assisted"


def test_undoing_a_removal_while_clearing_is_free(open_game):
    table = open_game(16)
    table.click(0, 9)
    table.control("undo").click()
    table.reaches(18)
    assert table.board() == table.opened["board"]
    assert table.stored()["result"] is None


def test_a_loss_can_be_taken_back_to_play_on(open_game):
    table = open_game(None, game=NO_PLACE)
    table.control("undo").click()
    expect(table.status).to_contain_text("Place")
    assert table.stored()["result"]["outcome"] == "lost"


def test_a_new_deal_in_mid_game_asks_first(site, window):
    player = site.player()
    state = player.start()
    table = Table.open(window, player, state)
    table.click(state["legal"][0][0])
    table.reaches(1)

    table.control("new").click()
    expect(table.page.get_by_role("alertdialog")).to_contain_text("counts as given up")
    table.page.keyboard.press("Escape")
    assert player.get(f"games/{state['id']}").json()["result"] is None
    table.control("new").click()
    table.control("confirm").click()

    table.reaches(0)
    assert player.get(f"games/{state['id']}").json()["result"]["outcome"] == "resigned"


def test_a_result_offers_the_same_deal_again(open_game):
    table = open_game(None, game=NO_PLACE)
    table.control("again").click()
    table.reaches(0)
    expect(table.stock).to_have_attribute("data-card", "4D")


def test_a_result_offers_links_to_the_game_and_to_its_deal(site, open_game):
    table = open_game(None, game=NO_PAIRS, permissions=["clipboard-read", "clipboard-write"])
    table.control("share").click()
    expect(table.page.locator("#game-link")).to_have_value(table.page.url)
    table.page.get_by_text("More ways to share").press("Enter")
    table.page.locator("#share-deal button").click()
    expect(table.page.locator("#share-note")).to_have_text("Link copied.")
    assert table.page.evaluate("navigator.clipboard.readText()") == f"{site.url}/deals/103/"


def test_the_tracker_counts_the_face_down_cards_and_can_be_hidden(open_game):
    table = open_game(14)
    table.control("dismiss").click()
    counts = table.page.eval_on_selector_all("#unseen li", "all => all.map(li => li.dataset.count)")
    assert "".join(counts) == "2443332332134"
    expect(table.page.locator("#risk")).to_have_text(f"{table.opened['risk']:.0%}")
    expect(table.meter("left")).to_have_text("38")

    expect(table.page.locator("#unseen")).to_be_visible()
    table.switch("Count the cards and show the risk", on=False)
    expect(table.page.locator("#unseen")).to_be_hidden()
    expect(table.page.locator("#risk")).to_be_hidden()


def test_the_clock_starts_with_the_first_move_whatever_the_devices_date(open_game):
    table = open_game()
    table.page.clock.install(time=4_000_000_000)
    table.page.clock.run_for(70_000)
    expect(table.meter("clock")).to_have_text("0:00")
    table.connected()
    table.click(5)
    table.reaches(1)
    expect(table.meter("clock")).to_have_text(re.compile("^0:0[1-9]$"))


def test_tips_teach_the_first_game_only(open_game):
    table = open_game()
    tip = table.page.locator("#tip")
    expect(tip).to_contain_text("all twelve face cards")
    state = table.player.play(table.opened, WON["steps"][:16])
    expect(tip).to_contain_text("The board is full!")
    table.player.post(f"games/{state['id']}/actions", {"type": "resign", "version": 16})
    table.control("again").click()
    table.reaches(0)
    expect(tip).to_be_hidden()


def test_sound_is_off_until_it_is_asked_for(open_game):
    table = open_game()
    table.page.evaluate("""() => {
        window.notes = 0;
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (at) { window.notes++; start.call(this, at); };
    }""")
    table.play(WON["steps"][:1])
    assert table.page.evaluate("notes") == 0
    table.switch("Sound", on=True)
    table.play(WON["steps"][1:2])
    assert table.page.evaluate("notes") == 1


def test_letter_shortcuts_can_be_switched_off(open_game):
    table = open_game()
    table.page.keyboard.press("?")
    expect(table.page.locator("#help")).to_be_visible()
    table.page.keyboard.press("Escape")
    table.switch("Single-letter shortcuts", on=False)
    table.page.keyboard.press("?")
    expect(table.page.locator("#help")).to_be_hidden()


def test_a_win_is_celebrated(open_game):
    table = open_game(len(WON["steps"]) - 1)
    table.click(*WON["steps"][-1]["cells"])
    expect(table.page.locator("#confetti span").first).to_be_attached()


def test_a_win_after_help_shows_the_result_that_counts(open_game):
    table = open_game(23)
    score = table.opened["score"]
    table.control("undo").click()
    expect(table.page.get_by_role("alertdialog")).to_contain_text(f"{score} of 52")
    table.control("confirm").click()
    table.reaches(24)
    table.player.play(table.stored(), WON["steps"][22:])
    expect(table.status).to_have_text(f"Won with help What counts is {score} of 52.")
    expect(table.page.get_by_text(f"Result: {score} of 52 in")).to_be_visible()


def test_the_second_half_of_a_double_tap_on_a_question_places_no_card(open_game):
    table = open_game(3, **PHONE)
    table.control("resign").tap()
    box = table.control("cancel").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    fingers, now = Touchscreen(table.page), time.time()
    for number, kind in enumerate(["touchStart", "touchEnd"] * 2):
        fingers.send(kind, {} if number % 2 else {0: (x, y)}, timestamp=now + number * 0.05)
        if number == 1:
            expect(table.page.get_by_role("alertdialog")).to_be_hidden()
    under = table.page.evaluate(
        "([x, y]) => document.elementFromPoint(x, y).closest('[data-cell]').dataset.cell", [x, y]
    )
    assert table.painted().board() == table.opened["board"]
    assert table.opened["board"][int(under)] is None
