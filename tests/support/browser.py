"""A real Chromium. `window` opens pages, and fails a test whose page raised a script error."""

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.plays import WON
from tests.support.programs import MissingProgram, chromium
from tests.support.table import Table

expect.set_options(timeout=15_000)


# Not for the whole session: Playwright's event loop would get in the way of Django's test client.
@pytest.fixture(scope="module")
def browser():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, where the tests also use the ORM.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        try:
            browser = playwright.chromium.launch(executable_path=chromium())
        except Error:
            if chromium():
                raise
            how = "apt-get install chromium, or .venv/bin/playwright install chromium"
            raise MissingProgram(f"Chromium is missing: {how}") from None
        yield browser
        browser.close()


@pytest.fixture
def window(browser):
    """`window(visitor, path, **context_options)` is a page with that visitor's cookies."""
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_window(visitor, path="/", **options):
        options = {"locale": "en-GB", "service_workers": "block", **options}
        contexts.append(context := browser.new_context(base_url=visitor.site.url, **options))
        cookies = visitor.http.cookies.items()
        context.add_cookies([{"name": n, "value": v, "url": visitor.site.url} for n, v in cookies])
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", note)
        page.goto(path)
        return page

    yield open_window
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def open_game(site, window):
    """`open_game(moves)` is a new player's table after that many moves of the won reference game.

    It begins 4♦ 8♠ 10♣ A♣ J♥. After sixteen moves the board is full:

        4♦  8♠  10♣ A♣
        J♥  10♦ 9♥  A♥
        J♣  6♣  5♦  J♦
        7♦  Q♦  7♠  3♦
    """

    def open_table(moves=0, game=WON, **options):
        player = site.player()
        state = player.play(player.start(game["seed"]), game["steps"][:moves])
        table = Table.open(window, player, state, **options)
        table.player, table.opened = player, state
        table.stored = lambda: player.get(f"games/{state['id']}").json()
        return table

    return open_table
