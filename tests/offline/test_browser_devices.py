"""One game on two devices, and two people on one device."""

import re

import pytest
from playwright.sync_api import expect

from game.engine import Position, Rules
from game.engine.solver import solve
from game.models import Game
from tests.support.accounts import PASSWORD, with_password
from tests.support.device import Device, games_on
from tests.support.programs import wait_for


def begun(site, window, visitor=None):
    """A game with three moves, which a device has from the home page alone, and is offline with."""
    ada = visitor or site.player()
    state = ada.start(kind="relaxed", rules="easy")
    state = ada.play(state, solve(Position.deal(state["seed"], Rules.EASY))[:3])
    device = Device.open(window, ada)
    device.press("Resume your game", "link")
    device.connected()
    return ada, state, device


def cut_off(device):
    """The server goes on for others."""
    context = device.page.context
    context.route_web_socket(re.compile("/ws/"), lambda socket: socket.close(code=1001))
    context.route(re.compile("/api/|/stamp/"), lambda route: route.abort())
    device.page.reload()
    expect(device.mark).to_contain_text("Offline")


def mend(device):
    device.page.context.unroute_all()


def log_in(device, name):
    device.page.goto("/accounts/login/")
    device.page.get_by_label("Name").fill(name)
    device.page.get_by_label("Password").fill(PASSWORD)
    device.page.keyboard.press("Enter")
    expect(device.page.get_by_role("button", name="Log out")).to_be_visible()


def test_a_game_from_another_device_can_be_resumed_after_a_look_at_the_home_page(make_site, window):
    site = make_site()
    state = (ada := site.player()).start(kind="relaxed", rules="classic")
    state = ada.play(state, solve(Position.deal(state["seed"], Rules.CLASSIC))[:3])
    device = Device.open(window, ada)
    site.stop()
    device.page.reload()
    expect(device.page.locator("#play-note")).to_have_text(
        "Relaxed, classic rules", use_inner_text=True
    )
    device.press("Resume your game", "link")
    device.reaches(3)
    assert device.board() == state["board"]


def test_two_tabs_and_another_device_follow_one_game(site, window):
    ada, state, device = begun(site, window)
    tab = device.page.context.new_page()
    tab.goto(device.page.url)
    tab, phone = Device(tab), Device.open(window, ada, f"/games/{state['id']}/")
    for version, mover in enumerate([device, tab, phone, tab, phone, device], 4):
        mover.go_on(1)
        for each in (device, tab, phone):
            each.reaches(version)
            each.is_saved()
    assert device.board() == phone.board() == ada.get(f"games/{state['id']}").json()["board"]
    expect(device.news).to_be_hidden()


def test_a_win_is_kept_if_the_game_went_on_elsewhere(site, window):
    ada, state, device = begun(site, window)
    cut_off(device)
    ada.post(f"games/{state['id']}/actions", {"type": "undo", "version": 3}).raise_for_status()
    device.go_on()
    mend(device)
    expect(device.news).to_contain_text("device")
    device.is_saved()
    expect(device.verdict).to_have_text("Won!")
    assert list(ada.account.games.values_list("id", "outcome")) == [(state["id"], "won")]

    device.page.goto("/")
    device.news.get_by_role("button", name="Close").click()
    device.page.reload()
    expect(device.news).to_be_hidden()


def test_a_game_that_was_closed_meanwhile_goes_on_under_a_new_address(site, window):
    ada, state, device = begun(site, window)
    cut_off(device)
    ada.start(kind="relaxed", rules="classic")
    device.go_on(4)
    board = device.board()
    with device.page.expect_navigation():
        mend(device)
    device.reaches(7)
    expect(device.news).to_be_visible()
    assert device.board() == board
    device.go_on()
    device.is_saved()
    on_the_deal = Game.objects.filter(seed=state["seed"])
    assert sorted(on_the_deal.values_list("outcome", flat=True)) == ["resigned", "won"]


def test_logging_out_warns_of_unsent_games_and_clears_the_device(site, window):
    ada, state, device = begun(site, window)
    page = device.page
    page.context.route("**/relaxed-games", lambda route: route.abort())
    page.context.route_web_socket(re.compile("/ws/"), lambda socket: socket.close(code=1001))
    page.reload()
    device.go_on(2)
    device.press("Log out")
    question = page.get_by_role("alertdialog")
    expect(question).to_contain_text("One relaxed game is not yet saved.")
    question.get_by_role("button", name="Cancel").press("Enter")
    assert len(device.stored_games()) == 1
    device.press("Log out")
    question.get_by_role("button", name="Log out").press("Enter")
    expect(page.get_by_role("link", name="Log in")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("link", name="Log in").first).to_be_visible()
    everything = page.evaluate("JSON.stringify(localStorage)")
    assert state["id"] not in everything
    assert "owner" not in everything
    assert page.evaluate("caches.open('games').then((it) => it.keys())") == []
    assert ada.account.games.get().version == 3


def test_logging_out_offline_takes_effect_at_the_next_contact(make_site, window):
    site = make_site()
    _, state, device = begun(site, window)
    site.stop()
    device.page.reload()
    device.press("Log out")
    expect(device.page.get_by_role("heading", name="No connection")).to_be_visible()
    guests = device.start()
    device.go_on(2)
    site.start()
    wait_for(lambda: device.page.wait_for_timeout(50) or len(games_on(site)) == 2, seconds=60)
    assert [(it.id, bool(it.player_id)) for it in games_on(site)] == [
        (state["id"], True),
        (guests, False),
    ]


def test_unsent_games_wait_for_their_own_account(site, window):
    ada, bob = with_password(site, None), with_password(site, None)
    _, state, device = begun(site, window, ada)
    page = device.page
    cut_off(device)
    device.go_on(2)
    page.context.clear_cookies(name="sessionid")
    log_in(device, bob.name)
    mend(device)
    device.start()
    device.go_on(1)
    device.is_saved()
    page.goto(f"/games/{state['id']}/")
    device.reaches(3)
    assert (ada.account.games.get().version, bob.account.games.get().version) == (3, 1)

    device.press("Log out")
    expect(page.get_by_role("link", name="Log in")).to_be_visible()
    log_in(device, ada.name)
    wait_for(lambda: page.wait_for_timeout(50) or ada.account.games.get().version == 5)


@pytest.mark.parametrize("is_member", [False, True])
def test_a_private_site_stores_nothing_for_a_stranger(make_site, window, is_member):
    site = make_site(KINGSITE_PRIVATE="on")
    if is_member:
        _, _, device = begun(site, window)
        device.press("Log out")
        page = device.page
    else:
        page = window(site.guest(), "/", service_workers="allow")
        assert page.request.get("/offline/easy/", max_redirects=0).status == 302
    expect(page.get_by_label("Password")).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert page.evaluate("caches.keys()") == []
    assert "game:" not in page.evaluate("JSON.stringify(localStorage)")


def test_on_a_private_site_a_kept_game_opens_offline_after_a_new_login(make_site, window):
    site = make_site(KINGSITE_PRIVATE="on")
    ada, _, device = begun(site, window, with_password(site, None))
    cut_off(device)
    device.go_on(2)
    device.page.context.clear_cookies(name="sessionid")
    log_in(device, ada.name)
    device.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    site.stop()
    device.press("Resume your game", "link")
    device.reaches(5)
