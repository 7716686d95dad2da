"""Firefox and WebKit. Each wins a game while the other one watches."""

import pytest
from selenium.webdriver import ActionChains

from game.engine import Position, Rules
from game.engine.solver import solve
from game.models import Game
from tests.plays import WON
from tests.support import other_browsers
from tests.support.device import KEPT_GAME, NO_WARNINGS
from tests.support.programs import wait_for

#: The cards that are drawn: a picture that did not load has no size.
BOARD = """return [...document.querySelectorAll("[data-cell]")].map((cell) =>
    cell.querySelector(".piece:not(.is-leaving) .rank")?.getBBox().width
        ? cell.dataset.card : null)"""
NOTE_ERRORS = """window.errors = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(type, (e) => errors.push(`${e.message ?? e.reason ?? e.blockedURI}`))"""


@pytest.fixture(scope="module")
def firefox():
    with other_browsers.firefox() as driver:
        yield driver


@pytest.fixture(scope="module")
def webkit():
    with other_browsers.webkit() as driver:
        yield driver


def find(driver, selector):
    return driver.find_element("css selector", selector)


def shows(driver, selector, text=""):
    script = """const found = document.querySelector(arguments[0]);
        return found?.checkVisibility() && found.textContent.includes(arguments[1])"""
    wait_for(lambda: driver.execute_script(script, selector, text), what=f"{selector} {text}")


def sit(driver, visitor, state):
    driver.get(f"{visitor.site.url}/healthz")
    driver.delete_all_cookies()
    for name, value in visitor.http.cookies.items():
        driver.add_cookie({"name": name, "value": value})
    driver.get(f"{visitor.site.url}/games/{state['id']}/")
    driver.execute_script(NOTE_ERRORS)
    shows(driver, "#game[data-connection=open]")


@pytest.mark.parametrize("plays", ["firefox", "webkit"])
def test_a_game_is_won_by_clicks_and_drags_and_watched(site, firefox, webkit, plays):
    player, spectator = (firefox, webkit) if plays == "firefox" else (webkit, firefox)
    ada = site.player()
    state = ada.start(WON["seed"])
    sit(player, ada, state)
    sit(spectator, site.guest(), state)
    shows(player, "#watchers", "1")
    find(spectator, "#react").click()
    find(spectator, "[data-reaction=luck]").click()
    shows(player, ".reaction-layer svg", "Good luck")

    stock, cells = find(player, "[data-stock]"), player.find_elements("css selector", "[data-cell]")
    chosen = []
    for version, step in enumerate(WON["steps"], 1):
        before, chosen = chosen, [cells[each] for each in step["cells"]]
        mouse = ActionChains(player, duration=0)
        # A second click on one cell would be a double click, which places nothing.
        if step["type"] == "place" and (version % 8 == 0 or chosen == before[-1:]):
            mouse.drag_and_drop(stock, *chosen)
        else:
            for cell in chosen:
                mouse.click(cell)
        mouse.perform()
        for driver in (player, spectator):
            shows(driver, f'#game[data-version="{version}"]:not(.is-waiting)')

    for driver in (player, spectator):
        shows(driver, "#status", "Won!")
        shows(driver, "[data-change=rank]", "Rank")
        assert driver.execute_script(BOARD) == WON["steps"][-1]["after"]["board"]
    shows(player, "#graph")
    assert player.execute_script("return errors") == spectator.execute_script("return errors") == []


@pytest.mark.parametrize("plays", ["firefox", "webkit"])
def test_a_relaxed_game_is_won_while_the_server_is_stopped_and_sent_later(
    firefox, webkit, make_site, plays
):
    driver, site = firefox if plays == "firefox" else webkit, make_site()
    driver.get(site.url)
    wait_for(lambda: driver.execute_script("return !!navigator.serviceWorker.controller"))
    driver.execute_script(NO_WARNINGS)
    site.stop()
    driver.get(f"{site.url}/leaderboard/")
    shows(driver, "h1", "No connection")
    assert find(driver, ".site-header").value_of_css_property("display") == "flex"
    driver.get(site.url)
    shows(driver, "#play-note", "easy rules")
    find(driver, "#play .primary:not([hidden])").click()
    shows(driver, "#saving", "Offline")

    kept = driver.execute_script(f"return {KEPT_GAME}")
    line = solve(Position.deal(kept["seed"], Rules.EASY))
    for version, move in enumerate(line, 1):
        for cell in move.cells:
            driver.execute_script(f"document.querySelector('[data-cell=\"{cell}\"]').click()")
        shows(driver, f'#game[data-version="{version}"]')
        if version == 5:
            driver.get(f"{site.url}/games/{kept['id']}/")
            shows(driver, '#game[data-version="5"]')
    shows(driver, "#status", "Won!")
    shows(driver, "#saving", "Not yet saved")

    site.start()
    shows(driver, "#game[data-connection=open]:has([data-saved=true])")
    with site.database():
        assert Game.objects.get(pk=kept["id"]).outcome == "won"
