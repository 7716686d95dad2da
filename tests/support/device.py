"""A browser that has been to the site once, and can play relaxed games without it."""

import json

from playwright.sync_api import expect

from game.engine import Rules
from game.engine.progress import Act, Progress
from game.engine.solver import solve
from game.models import Game
from tests.support.table import Table

KEPT_GAME = "JSON.parse(localStorage[`kingsite:game:${location.pathname.split('/')[2]}`])"
#: A winning line may hold moves that the page warns of.
NO_WARNINGS = "localStorage['kingsite:warnings'] = 'false'"
_CONTROLLED = """async () => {
  const workers = navigator.serviceWorker;
  if (!workers.controller) await new Promise((done) => (workers.oncontrollerchange = done));
}"""
_CLICK = "(cells) => cells.forEach((it) => document.querySelector(`[data-cell='${it}']`).click())"


class Device(Table):
    def __init__(self, page, *, has_worker=True):
        """Waits until the service worker has stored its pages. Nothing else stays in a cache."""
        self.find_parts(page)
        self.mark = page.locator("#saving")
        self.news = page.locator("#banner-news")
        if has_worker:
            page.evaluate(_CONTROLLED)
        page.evaluate(NO_WARNINGS)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    @classmethod
    def open(cls, window, visitor, path="/", **options):
        return cls(
            window(visitor, path, service_workers="allow", reduced_motion="reduce", **options)
        )

    @property
    def kept(self):
        return self.page.evaluate(KEPT_GAME)

    @property
    def position(self):
        kept = self.kept
        progress = Progress.of(kept["seed"], rules=Rules(kept["rules"]))
        for act, cells, *_ in kept["actions"]:
            progress = progress.after(Act(act), tuple(cells))
        return progress.position

    def reaches(self, version):
        """Unlike a table's, it does not wait for the server."""
        ready = f'#game[data-version="{version}"]:not(.is-waiting, .is-pausing)'
        expect(self.page.locator(ready)).to_be_attached()

    def press(self, name, role="button"):
        """By key: a tap this soon after the last could be taken for half of a double tap."""
        self.page.get_by_role(role, name=name).first.press("Enter")

    def open_choice_of_rules(self):
        self.page.goto("/play/")
        self.page.get_by_text("Choose the rules").press("Enter")

    def start(self, button="Play now", *, agree=None):
        """Starts a game with this button, and returns its id."""
        with self.page.expect_navigation(url="**/games/*/"):
            self.press(button)
            if agree:
                question = self.page.get_by_role("alertdialog")
                question.get_by_role("button", name=agree).press("Enter")
        self.reaches(0)
        return self.kept["id"]

    def pin_deal(self, seed):
        """Swaps the deal of a game that was just started offline."""
        name, game = f"kingsite:game:{self.kept['id']}", json.dumps(self.kept | {"seed": seed})
        self.page.evaluate("(it) => localStorage.setItem(...it)", [name, game])
        self.page.reload()
        self.reaches(0)

    def move(self, moves):
        for version, move in enumerate(moves, len(self.kept["actions"]) + 1):
            self.page.evaluate(_CLICK, move.cells)
            self.reaches(version)

    def go_on(self, count=None):
        """Makes so many moves of a winning line, or all of them."""
        self.move(solve(self.position)[:count])

    def is_saved(self):
        expect(self.mark).to_have_attribute("data-saved", "true", timeout=60_000)

    def stored_games(self):
        return self.page.evaluate("Object.keys(localStorage).filter(it => it.includes(':game:'))")


def games_on(site):
    """The site's games, the oldest first."""
    with site.database():
        return list(Game.objects.order_by("created_at"))
