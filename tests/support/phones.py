"""A party's page as a player meets it."""

from playwright.sync_api import expect

from tests.support.parties import best, view_of
from tests.support.table import PHONE, Table


class Phone(Table):
    def __init__(self, page):
        self.party = page.locator("#party")
        self.headline = page.locator("#headline")
        super().__init__(page)

    def connected(self):
        expect(self.party).to_have_attribute("data-connection", "open")

    @classmethod
    def at(cls, window, visitor, party, **options):
        return cls(window(visitor, f"/parties/{party['id']}/", **PHONE | options))

    @classmethod
    def joining(cls, window, visitor, party, name, **options):
        """Scans the code, and types a name."""
        page = window(visitor, f"/join/{party['code']}/", **PHONE | options)
        page.locator("#name").fill(name)
        page.locator("#name").press("Enter")
        return cls(page)

    def shows(self, stage):
        expect(self.party).to_have_attribute("data-stage", stage)

    def ask(self, route):
        """Reads the API with this page's cookies."""
        return self.page.request.get(f"/api/v1/{route}").json()

    def ready(self, state):
        """Waits until the page shows this state of its game, and takes a move."""
        game = f'#game[data-version="{state["version"]}"].is-playable:not(.is-waiting, .is-pausing)'
        expect(self.page.locator(f'[data-stage="turn"] {game}')).to_be_attached()

    def tap(self, cell):
        self.page.touchscreen.tap(*self.centre(cell))

    def type(self, cell):
        """Walks to the cell with the arrow keys, from wherever the focus is, and presses Enter."""
        self.page.keyboard.press("ArrowUp")
        now = int(self.page.evaluate("document.activeElement.dataset.cell"))
        down, right = cell // 4 - now // 4, cell % 4 - now % 4
        keys = ["ArrowDown"] * down + ["ArrowUp"] * -down
        for key in [*keys, *["ArrowRight"] * right, *["ArrowLeft"] * -right, "Enter"]:
            self.page.keyboard.press(key)

    def play_turn(self, party, press, choose=best):
        """Makes the moves of the present turn. `press` is `tap` or `type`."""
        before = self.ask(f"parties/{party['id']}?rows=0")
        while (state := self.ask(f"games/{before['game']}"))["legal"]:
            if self.ask(f"parties/{party['id']}?rows=0")["turn"] != before["turn"]:
                return
            self.ready(state)
            for cell in choose(view_of(state)).cells:
                press(cell)
            self.reaches(state["version"] + 1)
