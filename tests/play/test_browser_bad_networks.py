import pytest
from playwright.sync_api import expect

from tests.plays import NO_PAIRS, WON
from tests.support.slow_proxy import delayed
from tests.support.table import SocketRelay, Table

A_FRAME = 50


def slow_line(table):
    """Holds the server's answers back, and the page's clock, so that it never loses patience."""
    line = SocketRelay(table)
    table.stop_clock()
    line.held = []
    return line


def test_pair_after_pair_leaves_before_the_server_has_answered_any(open_game):
    table = open_game(16)
    line = slow_line(table)

    table.click(0, 9, 3, 6, 14, 15, 2, 5)
    table.page.clock.run_for(A_FRAME)

    shown = table.board()
    assert [cell for cell, card in enumerate(shown) if not card] == [0, 2, 3, 5, 6, 9, 14, 15]
    line.release()
    table.reaches(21)
    assert table.stored()["board"] == shown


def test_a_quick_player_loses_no_input_on_a_line_of_200_ms(open_game, site):
    table, steps = open_game(16), WON["steps"][16:24]
    with delayed(site.port, round_trip=0.2) as port:
        table.page.goto(table.page.url.replace(f":{site.port}/", f":{port}/"))
        table.connected()
        table.stop_clock()
        table.click(*(cell for step in steps for cell in step["cells"]))
        table.reaches(24)
        assert {step["type"] for step in steps} == {"remove", "place"}
        assert table.board() == table.stored()["board"]
        table.page.close()


def test_the_card_sets_off_before_the_next_frame_and_the_servers_answer(open_game):
    table = open_game()
    slow_line(table)
    card = table.stock.locator(".piece").element_handle()
    table.click("stock", 5)
    box = card.evaluate("""card => {
        card.getAnimations()[0].finish();
        return card.getBoundingClientRect().toJSON();
    }""")
    centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    assert centre == pytest.approx(table.centre(5), abs=1)


def test_a_tap_ahead_is_dropped_aloud_if_the_server_stays_silent(open_game):
    table = open_game()
    line = slow_line(table)
    table.click(5, 6)
    table.page.clock.run_for(1600)
    expect(table.status).to_contain_text("Please choose again.")
    line.release()
    table.reaches(1)
    assert (table.marked("queued"), table.stored()["version"]) == ([], 1)


def test_taps_ahead_of_the_next_cards_are_kept(open_game):
    table = open_game()
    line = slow_line(table)

    table.click(5, 6, 9)

    assert (table.board()[5:7], table.marked("queued")) == (["4D", None], [6, 9])
    line.release()
    table.reaches(3)
    assert [table.stored()["board"][cell] for cell in (5, 6, 9)] == ["4D", "8S", "TC"]


def test_a_drag_from_the_stock_ahead_of_its_next_card_is_kept(open_game):
    table = open_game()
    line = slow_line(table)
    for cell in (5, 6):
        table.drag(table.centre("stock"), table.centre(cell))
    line.release()
    table.reaches(2)
    assert table.stored()["board"][5:7] == ["4D", "8S"]


def test_a_move_made_as_the_line_drops_is_applied_once_ten_seconds_later(open_game):
    table = open_game()
    line = SocketRelay(table)
    table.stop_clock()
    table.page.evaluate("window.notReloaded = true")

    line.down = True
    table.click(5)
    line.cut()
    expect(table.status).to_have_text("Reconnecting… Your move is kept, and will be sent.")
    # Someone who taps on in vain is not placing cards blind.
    table.click(6)
    for _ in range(10):
        table.page.clock.run_for(1000)
    assert table.stored()["version"] == 0
    assert 3 <= line.connections <= 9
    line.mend()

    table.reaches(1)
    expect(table.status).to_contain_text("Please choose again.")
    assert table.board() == table.stored()["board"] == [None] * 5 + ["4D"] + [None] * 10
    assert table.page.evaluate("window.notReloaded")


def test_a_move_whose_answer_is_lost_is_sent_again_and_made_once(open_game):
    table = open_game()
    line = SocketRelay(table)
    line.held = []
    table.click(5)
    line.until(lambda: any('"version":1,' in message for message in line.held))
    line.until(lambda: len(line.actions) >= 2)
    line.held = None

    table.reaches(1)
    assert line.actions[:2] == [{"type": "place", "cell": 5, "version": 0}] * 2
    assert table.stored()["version"] == 1
    expect(table.page.locator(".game-status")).to_have_attribute("data-tone", "placing")


@pytest.mark.parametrize("code", ["unavailable", "too_fast"])
def test_a_move_is_tried_again_in_silence_if_the_server_is_busy(open_game, code):
    table = open_game(16)
    line = SocketRelay(table)
    line.refusals = [code]
    table.click(2, 5)
    table.reaches(18)
    assert table.stored()["removed"] == ["TC", "TD"]
    expect(table.spoken).not_to_contain_text("No:")


def test_a_refused_card_returns_with_the_servers_reason(open_game):
    table = open_game()
    SocketRelay(table).refusals = ["illegal"]
    table.stop_clock()
    table.click(5)
    expect(table.status).to_have_text("No: illegal")
    expect(table.stock).to_have_attribute("data-card", "4D")
    assert table.board() == [None] * 16


def move_in_two_tabs(first, *cells):
    """Each tab moves before it hears of the other. Returns the state on which they then agree."""
    second = Table(first.page.context.new_page(), first.page.url)
    lines = [SocketRelay(first), SocketRelay(second)]
    for line in lines:
        line.held = []
    for line, cell in zip(lines, cells, strict=True):
        line.table.click(cell)
        line.until(lambda line=line: line.actions)
    for line in lines:
        line.release()
        line.table.reaches(first.opened["version"] + 1)
    stored = first.stored()
    assert first.board() == second.board() == stored["board"]
    return stored


def test_of_two_tabs_moving_at_once_one_is_accepted_and_both_agree(open_game):
    stored = move_in_two_tabs(open_game(), 5, 6)
    assert (stored["version"], stored["stock"]) == (1, 51)


@pytest.mark.both_stacks
def test_a_last_move_made_in_two_tabs_gives_one_result(open_game):
    table = open_game(-1, game=NO_PAIRS)
    stored = move_in_two_tabs(table, *NO_PAIRS["steps"][-1]["cells"] * 2)
    assert stored["result"]["outcome"] == "lost"
    assert table.player.get("leaderboard", kind="seed").json()["me"]["games"] == 1


def test_a_phone_that_slept_on_a_dead_line_catches_up_as_it_wakes(open_game):
    table = open_game()
    table.page.clock.install()
    line = SocketRelay(table)
    line.down = True
    table.player.play(table.opened, WON["steps"][:3])

    table.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    table.page.clock.run_for(5000)
    expect(table.status).to_contain_text("Reconnecting")
    line.down = False

    table.reaches(3)


@pytest.mark.both_stacks
def test_play_goes_on_across_a_restart_of_the_server(make_site, window):
    site = make_site()
    player = site.guest()
    table = Table.open(window, player, player.start(WON["seed"]))
    site.stop()
    expect(table.status).to_contain_text("Reconnecting")
    table.click(5)
    site.start()
    table.reaches(1)
    expect(table.stock).to_have_attribute("data-card", "8S")
