"""Back, failing servers and full storage, while relaxed games are kept on the device."""

from playwright.sync_api import expect

from tests.support.device import Device, games_on
from tests.support.programs import wait_for

LOSE_THE_NEXT_FORM = """addEventListener("submit", (event) => {
  if (event.defaultPrevented || window.wasLost) return;
  event.preventDefault();
  window.wasLost = true;
})"""
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, count = 0; size >= 1; ) {
    try { localStorage[`filler${count++}`] = "x".repeat(size); } catch { size /= 2; }
  }
}"""


def test_back_does_not_revive_a_game_that_was_won(make_site, window):
    site = make_site()
    device = Device.open(window, site.guest())
    page = device.page
    device.start()
    device.go_on()
    device.is_saved()
    second = device.start("New deal")
    site.stop()
    page.go_back()
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    assert device.stored_games() == [f"kingsite:game:{second}"]


def test_a_game_that_the_server_has_given_up_is_not_kept(site, window):
    device = Device.open(window, site.guest())
    device.start()
    device.open_choice_of_rules()
    device.start("Classic rules")
    device.go_on(2)
    device.open_choice_of_rules()
    device.press("Three lives")
    game_id = device.start("Give it up and go on")
    assert device.stored_games() == [f"kingsite:game:{game_id}"]


def test_a_page_that_keeps_failing_is_not_reloaded_until_it_works(site, window):
    device = Device.open(window, site.guest())
    page, loads, tries = device.page, [], []
    page.context.route(f"{site.url}/", lambda route: route.fulfill(status=503, body="Away"))
    page.context.set_offline(True)
    page.goto("/")
    expect(page.get_by_text("You are offline.")).to_be_visible()
    page.on("load", loads.append)
    page.on("response", lambda response: response.status == 503 and tries.append(response))
    page.context.set_offline(False)
    wait_for(lambda: page.wait_for_timeout(50) or len(tries) >= 2)
    assert loads == []
    page.context.unroute_all()
    expect(page.get_by_role("heading", name="With friends")).to_be_visible(timeout=30_000)


def test_logging_out_twice_on_a_hanging_line_holds_and_back_shows_nothing(make_site, window):
    site = make_site()
    device = Device.open(window, ada := site.player(), f"/players/{ada.name}/")
    page = device.page
    page.goto("/")
    # The first try hangs, and so leaves the page as it is.
    page.evaluate(LOSE_THE_NEXT_FORM)
    device.press("Log out")
    page.wait_for_function("() => window.wasLost")
    site.stop()
    device.press("Log out")
    expect(page.get_by_text("You are offline.")).to_be_visible()
    page.evaluate("() => void setTimeout(() => history.go(-2))")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    site.start()
    expect(page.get_by_role("heading", name=ada.name)).to_be_visible(timeout=30_000)
    expect(page.get_by_role("link", name="Log in")).to_be_visible()


def test_with_full_storage_no_game_starts_offline_and_the_page_says_why(make_site, window):
    site = make_site()
    device = Device.open(window, site.guest())
    device.page.evaluate(FILL_STORAGE)
    site.stop()
    device.press("Play now")
    expect(device.news).to_contain_text("no room to store a game")


def test_without_a_worker_an_open_game_goes_on_and_a_new_one_needs_the_server(make_site, window):
    site = make_site()
    state = (guest := site.guest()).start(kind="relaxed", rules="easy")
    device = Device(window(guest, f"/games/{state['id']}/"), has_worker=False)
    device.connected()
    site.stop()
    device.go_on(3)
    expect(device.mark).to_contain_text("Offline")
    device.press("New deal")
    device.control("confirm").press("Enter")
    needs_server = device.page.get_by_text("That needs a connection.")
    expect(needs_server).to_be_visible()
    site.start()
    device.is_saved()
    expect(needs_server).to_be_hidden()
    assert [game.version for game in games_on(site)] == [3]
