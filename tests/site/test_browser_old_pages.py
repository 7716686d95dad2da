"""Whatever has happened since a page was drawn, it catches up or says so."""

import re

import pytest
from playwright.sync_api import expect

from game.accounts.services import delete_account
from game.models import Game, Player
from tests.plays import NO_PLACE, WON
from tests.support.table import PHONE, SocketRelay, Table, Touchscreen

PASSWORD = "a long walk home"


def seated(site, window, moves=0, game=WON, **options):
    player = site.player()
    state = player.play(player.start(game["seed"]), game["steps"][:moves])
    return Table.open(window, player, state, **options), player, state


def wake(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_after_back_the_home_page_offers_the_game_that_was_begun(site, window):
    page = window(ada := site.player(), **PHONE)
    page.get_by_role("button", name="Play now").click()
    table = Table(page)
    game = Game.objects.get(player=ada.account)
    table.play([{"cells": game.position.legal_moves[0].cells}])
    page.go_back()
    page.get_by_role("link", name="Resume").first.click()
    page.wait_for_url(f"**/games/{game.id}/")


def test_a_page_that_slept_takes_in_a_game_begun_elsewhere(site, window):
    page = window(ada := site.player())
    ada.play(ada.start(WON["seed"]), WON["steps"][:2])
    wake(page)
    expect(page.get_by_role("link", name="Resume").first).to_be_visible()


def test_after_an_upgrade_a_missing_script_reloads_the_page(site, window):
    table, player, state = seated(site, window, -1, NO_PLACE)
    page = table.page
    page.route(re.compile(r"/panel\.\w+\.js"), lambda route: route.fulfill(status=404), times=1)
    page.route(
        "**/stamp/",
        lambda route: route.fulfill(json=route.fetch().json() | {"build": "newer"}),
        times=1,
    )
    with page.expect_event("load"):
        player.play(state, NO_PLACE["steps"][-1:])
    table.connected()
    table.control("analysis").click()
    expect(page.get_by_text("how close to the best moves")).to_be_visible()


def test_a_script_that_is_out_of_reach_is_reported_with_a_way_on(site, window):
    table, _, _ = seated(site, window, -1, NO_PLACE)
    table.page.route(re.compile(r"/panel\.\w+\.js"), lambda route: route.abort(), times=1)
    table.play(NO_PLACE["steps"][-1:])
    expect(table.page.get_by_text("A part of this page could not be loaded.")).to_be_visible()
    with table.page.expect_event("load"):
        table.page.get_by_role("button", name="Reload").click()


@pytest.mark.both_stacks
def test_a_logout_in_another_tab_leads_through_the_login_back_to_the_game(site, window):
    player = site.guest()
    fields = {"username": "Wanderer", "password1": PASSWORD, "password2": PASSWORD}
    csrf = {"X-CSRFToken": player.http.cookies["csrftoken"]}
    player.http.post("/accounts/signup/", data=fields, headers=csrf)
    state = player.start(WON["seed"])
    page = window(site.guest(), f"/accounts/login/?next=/games/{state['id']}/")

    def log_in():
        page.get_by_label("Name").fill("Wanderer")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Give up")).to_be_visible()
        return Table(page)

    log_in()
    other = page.context.new_page()
    other.goto("/accounts/logout/")
    other.locator("main").get_by_role("button", name="Log out").click()

    expect(page.get_by_text("You have been logged out.").first).to_be_visible()
    page.get_by_role("alert").get_by_role("link", name="Log in").click()
    log_in().play(WON["steps"][:1])


def test_a_spectator_is_told_that_the_game_went_with_its_account(site, window):
    ada = site.player()
    table = Table.open(window, site.guest(), ada.play(ada.start(WON["seed"]), WON["steps"][:2]))
    table.page.clock.install()
    delete_account(player=ada.account)
    expect(table.status).to_have_text("This game has been deleted.")
    stopped = table.meter("clock").inner_text()
    table.page.clock.run_for(5000)
    assert table.meter("clock").inner_text() == stopped
    table.page.get_by_role("alert").get_by_role("link", name="All games").click()
    table.page.wait_for_url("**/watch/")


@pytest.mark.parametrize("moved_on", [False, True])
def test_a_move_made_offline_outlasts_a_reload(site, window, moved_on):
    table, player, state = seated(site, window)
    line = SocketRelay(table)
    line.cut()
    table.click(5)
    expect(table.status).to_contain_text("Your move is kept")
    if moved_on:
        player.play(state, WON["steps"][:2])

    table.page.reload()
    line.down = False

    table.reaches(2 if moved_on else 1)
    if moved_on:
        expect(table.spoken).to_contain_text("the move that was kept was not made")
    assert (table.board()[5] == "4D") is not moved_on
    assert table.board() == player.get(f"games/{state['id']}").json()["board"]


def test_a_game_goes_on_where_sockets_and_storage_are_refused(site, window):
    player = site.player()
    state = player.start(WON["seed"])
    page = window(player, "/offline/")
    page.route_web_socket(re.compile("/ws/"), lambda socket: socket.close(code=1001))
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Denied", "SecurityError"); }
    })""")
    page.goto(f"/games/{state['id']}/")
    expect(page.locator("#status")).to_contain_text("This network blocks live connections")
    page.locator('[data-cell="5"]').click()
    expect(page.locator("[data-stock]")).to_have_attribute("data-card", "8S")
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Sound").check()
    expect(page.locator("#unstored")).to_be_visible()


def test_a_refused_share_sheet_and_clipboard_leave_the_link_selected(site, window):
    table, _, _ = seated(site, window, **PHONE)
    table.page.evaluate("""() => {
        const refuse = () => Promise.reject(new DOMException("Denied", "NotAllowedError"));
        navigator.share = navigator.clipboard.writeText = refuse;
        document.execCommand = () => false;
    }""")
    table.control("share").tap()
    table.page.locator("#game-link + button").tap()
    expect(table.page.get_by_text("The link is selected. Copy it from there.")).to_be_visible()
    assert table.page.evaluate("String(getSelection())") == table.page.url


def test_signing_up_with_a_double_click_leads_back_logged_in(site, window):
    page = window(site.guest(), "/rules/")
    page.get_by_role("link", name="Log in").click()
    page.get_by_role("navigation").get_by_role("link", name="Sign up").click()
    page.get_by_label("Name").fill("Speedy")
    for field in ("password1", "password2"):
        page.locator(f"[name={field}]").fill(PASSWORD)
    page.evaluate("""() => {
        const button = document.querySelector("main form button");
        button.click();
        setTimeout(() => button.click(), 120);
    }""")
    expect(page.get_by_role("link", name="Speedy")).to_be_visible()
    expect(page).to_have_url("/rules/")
    assert Player.objects.filter(name="Speedy").count() == 1


def test_a_question_goes_when_another_tab_has_moved_on(site, window):
    table, player, state = seated(site, window, 3)
    table.control("resign").click()
    expect(question := table.page.get_by_role("alertdialog")).to_be_visible()
    player.play(state, WON["steps"][3:4])
    expect(question).to_be_hidden()
    expect(table.spoken).to_contain_text("The game has moved on in the meantime.")


def test_the_second_half_of_a_double_tap_presses_nothing_on_the_next_page(site, window):
    ada = site.player()
    state = ada.play(ada.start(WON["seed"]), WON["steps"][:2])
    page = window(ada, "/deals/another/", **PHONE)
    page.get_by_role("button", name="Play this deal").tap()
    box = page.get_by_role("button", name="Give it up and go on").bounding_box()
    x, y = box["x"] + 20, box["y"] + 20
    # The first tap is moved to where the button now is, and a slow machine's wait does not count.
    first = page.evaluate("JSON.parse(sessionStorage['kingsite:tap'])")
    first |= {"x": x, "y": y, "at": first["at"] + 60_000}
    page.evaluate("tap => sessionStorage['kingsite:tap'] = JSON.stringify(tap)", first)
    page.reload()
    page.evaluate("addEventListener('submit', event => { event.preventDefault(); sent.push(1) })")
    page.evaluate("sent = []")
    fingers = Touchscreen(page)
    for gap, sent in [(0.3, []), (0.9, [1])]:
        for kind, points in [("touchStart", {0: (x, y)}), ("touchEnd", {})]:
            fingers.send(kind, points, timestamp=first["at"] / 1000 + gap)
        page.wait_for_function("count => sent.length === count", arg=len(sent))
    page.evaluate("new Promise(requestAnimationFrame)")
    assert page.evaluate("sent") == [1]
    assert ada.get(f"games/{state['id']}").json()["result"] is None
