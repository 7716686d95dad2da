"""Relaxed games while the server is stopped, or does not answer."""

import shutil
from datetime import timedelta
from pathlib import Path

from django.utils import timezone
from playwright.sync_api import expect

from game.engine import Place, Rules
from game.engine.coach import dangers
from game.engine.solver import is_winnable
from tests.plays import WON, careless_loss
from tests.support.axe import violations
from tests.support.device import Device, games_on
from tests.support.misfits import misfits
from tests.support.programs import chromium, frozen, wait_for
from tests.support.stack import ROOT
from tests.support.table import PHONE, SocketRelay, Table

STORED_BYTES = """async () => {
  const sizes = [];
  for (const cache of await Promise.all((await caches.keys()).map((it) => caches.open(it)))) {
    for (const file of await cache.matchAll()) sizes.push((await file.blob()).size);
  }
  return sizes.reduce((sum, size) => sum + size);
}"""


def test_after_one_visit_a_stranger_wins_offline_and_the_game_is_sent_by_itself(make_site, window):
    site = make_site()
    device = Device.open(window, site.guest(), **PHONE)
    page, missing = device.page, []
    page.on("requestfailed", lambda request: missing.append(request.url))
    site.stop()
    page.goto("/")
    expect(page.get_by_text("You are offline.")).to_be_visible()
    assert violations(page) == []
    game_id = device.start()
    expect(page.locator("#tip")).to_contain_text("Your goal")
    device.go_on(6)
    device.control("undo").tap()
    device.reaches(7)
    expect(device.mark).to_have_text("Offline · Not yet saved")
    board = device.board()

    page.goto("/rules/")
    expect(page.get_by_role("heading", name="How to play")).to_be_visible()
    page.goto("/")
    expect(page.get_by_text("One game is not yet saved.")).to_be_visible()
    device.press("Resume your game", "link")
    device.reaches(7)
    assert device.board() == board
    device.go_on()
    expect(device.verdict).to_have_text("Won!")
    assert violations(page) == []
    device.press("Replay")
    expect(device.status).to_contain_text("Move ")
    assert [url for url in missing if "/static/" in url or "/language/" in url] == []

    # A browser that was closed has lost its CSRF cookie.
    page.context.clear_cookies()
    site.start()
    device.is_saved()
    expect(device.mark).to_be_empty()
    [game] = games_on(site)
    assert (game.id, game.outcome, game.ranked) == (game_id, "won", False)
    assert game.version == len(device.kept["actions"])


def test_twenty_games_under_each_set_of_rules_are_sent_in_a_few_requests(make_site, window):
    site = make_site(KINGSITE_RATE_LIMITS="on")
    device = Device.open(window, ada := site.player())
    page, uploads = device.page, []
    site.stop()
    page.clock.set_fixed_time(timezone.now() - timedelta(days=3))
    for button in ("Easy rules", "Classic rules", "Three lives"):
        page.goto("/")
        device.start(button, agree=device.stored_games() and "New deal")
        device.move(device.position.legal_moves[:1])
        for _ in range(19):
            device.start("New deal", agree="New deal")
            device.move(device.position.legal_moves[:1])

    page.clock.set_system_time(timezone.now())
    page.on("request", lambda request: "relaxed-games" in request.url and uploads.append(request))
    site.start()
    wait_for(lambda: page.wait_for_timeout(50) or len(games_on(site)) == 60, seconds=60)
    games = games_on(site)
    assert len(uploads) == 3
    assert len({game.seed for game in games}) == 60
    assert sorted(game.rules for game in games) == sorted([*Rules] * 20)
    assert sorted(game.outcome for game in games) == ["", *["resigned"] * 59]
    assert {game.player_id for game in games} == {ada.account.pk}
    assert {round((timezone.now() - game.moved_at) / timedelta(days=1)) for game in games} == {3}


def test_help_works_offline_and_in_the_language_that_was_chosen_last(make_site, window):
    site = make_site()
    device = Device.open(window, site.guest(), has_touch=True)
    page = device.page
    page.evaluate("localStorage.removeItem('kingsite:warnings')")
    page.get_by_role("button", name="Deutsch").press("Enter")
    stored_page = "caches.match('/offline/', {ignoreVary: true, ignoreSearch: true})"
    wait_for(
        lambda: 'lang="de"' in (page.evaluate(f"{stored_page}.then(it => it?.text())") or ""),
        seconds=60,
    )
    assert page.evaluate(STORED_BYTES) < 600_000
    site.stop()
    page.goto("/")
    assert misfits(page) == []
    device.start("Klassische Regeln")
    device.pin_deal(WON["seed"])

    device.press("Tipp")
    expect(device.status).to_contain_text("Offline sind Tipps einfacher.")
    assert tuple(device.painted().marked("hint")) in [m.cells for m in device.position.legal_moves]
    warned = 0
    for move in careless_loss(device.position):
        if isinstance(move, Place) and move in dangers(device.position.view):
            device.cell(move.cell).press("Enter")
            expect(device.status).to_contain_text("Vorsicht")
            warned += 1
        device.move([move])
    assert warned
    assert misfits(page) == []
    device.press("Zurückspulen")
    expect(device.status).to_contain_text("Von hier kann es aufgehen.")
    assert is_winnable(device.position)


def test_on_a_line_that_hangs_no_move_waits_and_new_games_start(make_site, window):
    site = make_site()
    device = Device.open(window, ada := site.player())
    page, first = device.page, device.start()
    device.go_on(3)
    device.is_saved()
    with frozen(site.process):
        device.go_on(10)
        expect(device.mark).to_contain_text("Not yet saved")
        device.press("Hint")
        expect(device.status).to_contain_text("Offline, hints are simpler.")
        page.reload()
        device.reaches(14)
        page.goto("/")
        second = device.start("New deal", agree="New deal")
        device.go_on(2)
    device.is_saved()
    stored = [(game.id, game.version, game.outcome) for game in games_on(site)]
    assert stored == [(first, 15, "resigned"), (second, 2, "")]

    # The stored page can start a game on the server too.
    device.start("New deal", agree="New deal")
    expect(page.get_by_role("link", name=ada.name)).to_be_visible()
    assert [game.outcome for game in games_on(site)] == ["resigned", "resigned", ""]


def test_a_move_does_not_wait_for_its_answer_and_reaches_a_spectator_by_the_socket(site, window):
    ada = site.player()
    state = ada.start(kind="relaxed", rules="classic")
    device = Device.open(window, ada, f"/games/{state['id']}/")
    watching = Table.open(window, site.guest(), state)
    line = SocketRelay(device)
    # A move that is made before the socket's first message goes by an upload.
    while not line.actions:
        device.go_on(1)
        device.is_saved()
    line.held = []
    device.page.context.route("**/relaxed-games", lambda route: route.abort())
    device.go_on(5)
    expect(device.stock).to_have_attribute("data-card", device.position.card)
    line.release()
    device.page.context.unroute_all()
    device.is_saved()
    watching.reaches(len(device.kept["actions"]))
    assert watching.board() == device.board()


def test_a_ranked_game_is_never_stored_and_waits_for_the_server(make_site, window):
    site = make_site()
    state = (ada := site.player()).start(kind="random")
    device = Device.open(window, ada, f"/games/{state['id']}/")
    device.play([{"cells": state["legal"][0]}])
    assert device.stored_games() == []
    site.stop()
    device.page.reload()
    expect(device.page.get_by_role("heading", name="No connection")).to_be_visible()
    site.start()
    device.reaches(1)


def test_an_upgrade_arrives_by_itself_and_leaves_the_game_alone(
    make_site, window, tmp_path, monkeypatch
):
    site = make_site()
    device = Device.open(window, site.guest())
    page, game_id = device.page, device.start()
    page.evaluate("window.isSamePage = true")
    [old] = [name for name in page.evaluate("caches.keys()") if name != "games"]
    site.stop()
    device.go_on(4)
    for folder in ("game", "kingsite", "frontend"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "frontend/static/js/offline/rules.js").open("a") as rules:
        rules.write("globalThis.isUpgraded = true;\n")
    Path(site.env["KINGSITE_DATA"], "static").unlink()
    monkeypatch.setattr("tests.support.site.ROOT", tmp_path)
    site.start()

    device.is_saved()
    with page.expect_response("**/stamp/"):
        page.evaluate("document.dispatchEvent(new Event('check-stale'))")
    device.go_on(2)
    other = page.context.new_page()
    other.goto("/rules/")
    wait_for(lambda: old not in other.evaluate("caches.keys()"), seconds=60)
    site.stop()
    page.bring_to_front()
    device.go_on(2)
    assert page.evaluate("[window.isSamePage, window.isUpgraded]") == [True, None]
    page.reload()
    device.reaches(8)
    assert page.evaluate("window.isUpgraded")
    site.start()
    device.is_saved()
    assert [(game.id, game.version) for game in games_on(site)] == [(game_id, 8)]


def test_a_game_outlives_a_closed_browser(make_site, browser, tmp_path):
    site = make_site()

    def launch():
        options = {"base_url": site.url, "executable_path": chromium(), "locale": "en-GB"}
        return browser.browser_type.launch_persistent_context(tmp_path, **options)

    with launch() as context:
        context.pages[0].goto("/")
        device = Device(context.pages[0])
        site.stop()
        game_id = device.start()
        device.go_on(4)
    with launch() as context:
        context.pages[0].goto("/")
        device = Device(context.pages[0])
        device.press("Resume your game", "link")
        device.reaches(4)
        site.start()
        device.is_saved()
    assert [(game.id, game.version) for game in games_on(site)] == [(game_id, 4)]


def test_a_win_offers_to_install_the_site_once(site, window):
    guest = site.guest()
    state = guest.play(guest.start(WON["seed"]), WON["steps"][:-1])
    table = Table.open(window, guest, state, **PHONE)
    page, offer = table.page, table.page.locator("#banner-install")
    can_install = """() => {
      window.calls = [];
      navigator.storage.persist = () => calls.push("persist");
      const prompt = () => calls.push("prompt");
      dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt }));
    }"""
    page.evaluate(can_install)
    expect(offer).to_have_attribute("hidden", "")
    table.play(WON["steps"][-1:])
    expect(offer).to_be_visible()
    offer.get_by_role("button", name="Install").click()
    assert page.evaluate("calls") == ["persist", "prompt"]
    page.reload()
    table.connected()
    page.evaluate(can_install)
    expect(offer).to_be_hidden()
