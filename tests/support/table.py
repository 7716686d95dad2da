"""The game's page as its user meets it, and a relay that disturbs its socket."""

import json
import re

from playwright.sync_api import expect

from game.advisor.jobs import line_of
from game.engine.players import Strength
from game.models import Game
from tests.support.misfits import unfold

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


class Table:
    """The card table on a game's page: its board, its stock and its controls."""

    def __init__(self, page, address=None):
        if address:
            page.goto(address)
        self.find_parts(page)
        self.connected()

    def find_parts(self, page):
        self.page = page
        self.root = page.locator("#game")
        self.stock = page.locator("[data-stock]")
        self.status = page.locator("#status")
        self.result = page.get_by_role("region").and_(page.locator("#result"))
        self.verdict = self.result.get_by_role("heading")
        self.lives = page.locator("#game .game-bar > .lives")
        self.spoken = page.locator("#announcer")

    @classmethod
    def open(cls, window, visitor, state, query="", **options):
        return cls(window(visitor, f"/games/{state['id']}/{query}", **options))

    def connected(self):
        expect(self.root).to_have_attribute("data-connection", "open")

    def cell(self, index):
        return self.page.locator(f'[data-cell="{index}"]')

    def control(self, action):
        return self.page.locator(f'[data-action="{action}"]:visible').first

    def meter(self, name):
        return self.page.locator(f'[data-meter="{name}"]')

    def change(self, key):
        return self.result.locator(f'[data-change="{key}"]')

    def open_seal(self):
        self.control("help").click()
        self.page.locator("#seal summary").press("Enter")

    def board(self):
        cells = "[...document.querySelectorAll('[data-cell]')]"
        return self.page.evaluate(f"{cells}.map(cell => cell.dataset.card || null)")

    def marked(self, mark):
        script = "cells => cells.map(cell => Number(cell.dataset.cell))"
        return self.page.eval_on_selector_all(f"[data-cell].is-{mark}", script)

    def painted(self):
        """Waits for the rest of the page, which is drawn a frame after a gesture moves a card."""
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        return self

    def stop_clock(self):
        """The page's timers then run only when the test says so, however slow the machine is."""
        self.page.clock.install()
        self.page.clock.pause_at(4_000_000_000)

    def reaches(self, version):
        """Waits until this version is shown and confirmed, and the page takes the next move."""
        ready = f'#game[data-version="{version}"]:not(.is-waiting, .is-pausing)'
        expect(self.page.locator(f"{ready}:not(:has([data-saved=false]))")).to_be_attached()

    def centre(self, spot):
        selector = "[data-stock]" if spot == "stock" else f'[data-cell="{spot}"]'
        script = "selector => document.querySelector(selector).getBoundingClientRect().toJSON()"
        box = self.page.evaluate(script, selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, *spots):
        for spot in spots:
            self.page.mouse.click(*self.centre(spot))

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()

    def play(self, steps, move=None):
        """Makes each step with `move(step)`, by default with clicks, and waits for its answer."""
        first = int(self.root.get_attribute("data-version")) + 1
        for version, step in enumerate(steps, first):
            move(step) if move else self.click(*step["cells"])
            self.reaches(version)

    def switch(self, setting, on):
        self.control("settings").click()
        unfold(self.page)
        self.page.get_by_label(setting).set_checked(on)
        self.page.keyboard.press("Escape")


class Touchscreen:
    """Real touch events, which Playwright itself offers only as whole taps."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def send(self, kind, points, **details):
        """`points` maps each finger to its place."""
        touches = [{"id": finger, "x": x, "y": y} for finger, (x, y) in points.items()]
        self._session.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, **details}
        )

    def drag(self, start, end):
        self.send("touchStart", {0: start})
        self.send("touchMove", {0: end})
        self.send("touchEnd", {})


class SocketRelay:
    """Passes a page's socket messages to the real server and back. Making one reloads the page."""

    def __init__(self, table):
        self.table = table
        #: While it is down, nothing gets through, and new connections fail.
        self.down = False
        #: While this is a list, the server's messages wait in it.
        self.held = None
        #: Refusal codes with which the next actions are answered in the server's place.
        self.refusals = []
        self.actions = []
        self.connections = 0
        table.page.route_web_socket(re.compile("/ws/games/"), self._connect)
        table.page.reload()
        table.connected()

    def cut(self):
        self.down = True
        self._server.close()
        self._page.close(code=1001)

    def release(self):
        held, self.held = self.held, None
        for message in held:
            self._page.send(message)

    def mend(self):
        """Ends a cut, and runs a stopped clock on until the page tries again."""
        self.down, tries = False, self.connections
        self.until(lambda: self.table.page.clock.run_for(250) or self.connections > tries)

    def until(self, condition):
        """Playwright runs this class's handlers only while it is being asked something."""
        for _ in range(1500):
            if condition():
                return
            self.table.page.wait_for_timeout(10)
        raise AssertionError("The relay never came to this state")

    def _connect(self, page):
        self.connections += 1
        if self.down:
            page.close(code=1001)
            return
        self._page, self._server = page, page.connect_to_server()
        page.on_message(self._from_page)
        self._server.on_message(self._from_server)

    def _from_page(self, text):
        message = json.loads(text)
        if "version" in message:
            self.actions.append(message)
            if self.refusals:
                code, version = self.refusals.pop(0), message["version"]
                refusal = {"type": "error", "code": code, "message": f"No: {code}"}
                self._page.send(json.dumps(refusal | {"version": version}))
                return
        if not self.down:
            self._server.send(text)

    def _from_server(self, text):
        if self.held is not None:
            self.held.append(text)
        elif not self.down:
            self._page.send(text)


def game_with_lives(visitor, seed, moves=()):
    """A relaxed game's state after these moves. Only the database can choose its deal."""
    state = visitor.start(kind="relaxed", rules="lives")
    Game.objects.filter(pk=state["id"]).update(seed=seed)
    return visitor.play(visitor.get(f"games/{state['id']}").json(), moves)


def press(page, name, role="button"):
    """By key: a tap this soon after the last could be taken for half of a double tap."""
    page.get_by_role(role, name=name).first.press("Enter")


def play_up_to(page, moves):
    """Makes so many of the advisor's moves by clicks, and gives up."""
    page.wait_for_url("**/games/*/")
    table, game = Table(page), Game.objects.get(pk=page.url.split("/")[4])
    for version, each in enumerate(line_of(game.seed, Strength.MASTER)[:moves], 1):
        for cell in each.cells:
            table.cell(cell).press("Enter")
        table.reaches(version)
    table.control("resign").press("Enter")
    page.get_by_role("alertdialog").get_by_role("button", name="Give up").press("Enter")
    expect(table.result).to_be_visible()
