import hashlib
import json

import pytest
from playwright.sync_api import expect

from tests.plays import NO_PLACE, WON
from tests.support.table import SocketRelay, Table


@pytest.fixture
def watch(site, window):
    """A spectator's table, and the player and state of the game on it."""

    def watch_after(moves, game=WON, query=""):
        player = site.player()
        state = player.play(player.start(game["seed"]), game["steps"][:moves])
        return Table.open(window, site.guest(), state, query), player, state

    return watch_after


def test_a_spectator_who_steps_back_stays_put_until_going_live(watch):
    table, player, state = watch(6)
    for _ in range(3):
        table.control("back").click()
    table.reaches(3)

    state = player.play(state, WON["steps"][6:8])

    expect(table.status).to_have_text("Move 3 of 8 5 moves behind live")
    assert table.board() == WON["steps"][2]["after"]["board"]
    table.control("live").click()
    assert table.board() == state["board"]
    player.play(state, WON["steps"][8:9])
    table.reaches(9)


def test_escape_closes_an_open_menu_and_only_then_goes_live(watch):
    table, _, _ = watch(3)
    table.page.set_viewport_size({"width": 360, "height": 640})
    table.control("back").click()
    table.page.get_by_role("button", name="Menu").click()
    table.page.keyboard.press("Escape")
    expect(table.page.locator("#site-menu")).to_be_hidden()
    table.reaches(2)
    table.page.keyboard.press("Escape")
    table.reaches(3)


def test_a_spectator_can_change_nothing(watch):
    table, _, state = watch(2)
    line = SocketRelay(table)
    table.click(5)
    table.drag(table.centre("stock"), table.centre(6))
    table.page.keyboard.press("u")
    assert [each for each in line.actions if each["type"] != "guess"] == []
    assert table.board() == state["board"]


def test_a_replay_plays_pauses_steps_and_scrubs(watch):
    table, _, state = watch(None, NO_PLACE)
    table.page.clock.install()
    table.page.clock.pause_at(4_000_000_000)

    def shown_after(ms):
        table.page.clock.run_for(ms)
        return int(table.root.get_attribute("data-version"))

    table.control("play").click()
    table.reaches(0)
    assert shown_after(1500) >= 1
    table.page.keyboard.press("Space")
    assert shown_after(0) == shown_after(4000)

    table.page.get_by_role("slider").fill("16")
    assert table.board() == NO_PLACE["steps"][15]["after"]["board"]
    table.control("forward").click()
    table.reaches(17)
    table.page.keyboard.press("ArrowLeft")
    table.reaches(16)

    for _ in range(2):
        table.control("speed").click()
    table.control("play").click()
    # At normal speed no move takes less than 400 ms.
    assert shown_after(390) > 16
    assert shown_after(3000) == state["version"]
    expect(table.control("play")).to_have_accessible_name("Play the replay")


def test_a_spectator_can_play_the_deal_of_a_replay(watch):
    table, _, _ = watch(None, NO_PLACE)
    table.page.get_by_role("button", name="Play this deal").click()
    table.reaches(0)
    table.connected()
    table.play(NO_PLACE["steps"][:1])


def test_a_replay_that_cannot_be_loaded_says_so_and_can_be_tried_again(watch):
    table, _, _ = watch(3)
    table.page.route("**/replay", lambda route: route.abort(), times=1)
    table.control("back").click()
    expect(table.status).to_have_text("The earlier moves could not be loaded.")
    table.control("back").click()
    table.reaches(2)


def test_the_bare_view_has_no_controls_and_follows_into_the_next_game(site, watch):
    table, player, _ = watch(None, NO_PLACE, "?bare=1")
    expect(
        table.page.locator("header, button:not(.cell, .visually-hidden)").locator("visible=true")
    ).to_have_count(0)
    following = player.start()
    expect(table.page).to_have_url(f"{site.url}/games/{following['id']}/?bare=1")


def test_the_reader_of_a_replay_is_not_taken_to_the_next_game(watch):
    table, player, state = watch(None, NO_PLACE)
    table.page.clock.install()
    table.control("back").click()
    following = player.start()
    expect(table.status).to_have_text("The player has gone on to another game.")
    table.page.clock.run_for(4000)
    table.control("live").click()
    assert state["id"] in table.page.url
    expect(table.page.locator("#moved-on a")).to_have_attribute(
        "href", f"/games/{following['id']}/"
    )


@pytest.fixture
def sealed(site, window):
    """A spectator's table of a sealed game, with no `crypto.subtle`, and a way to end the game."""
    player = site.guest()
    state = player.start()
    player.post(
        f"games/{state['id']}/actions",
        {"type": "place", "cell": state["legal"][0][0], "version": 0},
    )
    table = Table.open(window, site.guest(), state)
    table.page.evaluate("delete Crypto.prototype.subtle")
    table.open_seal()
    expect(table.page.get_by_text(state["seal"])).to_be_visible()
    return table, lambda: player.post(
        f"games/{state['id']}/actions", {"type": "resign", "version": 1}
    ).json()


def test_the_seal_is_checked_once_the_seed_is_shown(sealed):
    table, resign = sealed
    expect(table.page.locator("#seed")).to_be_hidden()
    state = resign()
    expect(table.page.locator("#seed")).to_have_text(state["seed"])
    expect(table.page.locator("#seal-verdict")).to_have_attribute("data-verdict", "sound")


def test_a_card_out_of_the_seeds_order_breaks_the_seal(sealed):
    table, resign = sealed

    def swap_the_first_card(route):
        replay = route.fetch().json()
        replay["states"][0]["card"] = replay["states"][1]["card"]
        route.fulfill(json=replay)

    table.page.route("**/replay", swap_the_first_card)
    resign()
    expect(table.page.locator("#seal-verdict")).to_have_attribute("data-verdict", "broken")


def test_a_seed_that_does_not_fit_breaks_the_seal(sealed):
    table, resign = sealed
    line = SocketRelay(table)
    table.open_seal()
    line.held = []
    forged = resign() | {"seed": "42", "seal": hashlib.sha256(b"42").hexdigest()}
    line.held = [json.dumps({"type": "state", "state": forged})]
    line.release()
    expect(table.page.locator("#seal-verdict")).to_have_attribute("data-verdict", "broken")


def test_the_pages_sha256_agrees_with_pythons_at_every_padding(watch):
    texts = ["grüße:KH", *("x" * length for length in range(130))]
    digests = watch(0)[0].page.evaluate(
        "async texts => texts.map((await import('/static/js/play/sha256.js')).sha256)", texts
    )
    assert digests == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


def test_a_guest_waits_out_the_daily_deal_and_follows_into_the_game_after_it(watch):
    table, player, _ = watch(None, NO_PLACE, "?bare=1")
    daily = player.start(kind="daily")
    expect(table.status).to_have_text("The player is on the daily deal. You follow them after it.")
    player.post(f"games/{daily['id']}/actions", {"type": "resign", "version": 0})
    table.page.wait_for_url(f"**/games/{player.start()['id']}/?bare=1")


def test_a_spectator_follows_a_player_back_to_the_other_tab(site, window):
    player = site.player()
    first = Table.open(window, player, state := player.start(WON["seed"]))
    first.page.evaluate("dispatchEvent(new Event('blur'))")
    spectator = Table.open(window, site.guest(), player.start())
    first.play(WON["steps"][:1])
    spectator.page.wait_for_url(f"**/games/{state['id']}/")
