"""`createGameView` away from the game's page, as a puzzle or a diagram would use it."""

import pytest
from django.template import Context, Template
from playwright.sync_api import expect

from tests.plays import WON

_MARKUP = Template("""
<p class="game-status"><b></b> <span></span></p>
{% include "play/board.html" %}
{% include "play/stock.html" %}
<div class="visually-hidden" role="log"></div>
""")

# The table begins with the first of `states`, and each action is answered with the next.
_CREATE = """async ({ markup, states, plays }) => {
  const { createGameView } = await import("/static/js/play/view.js");
  const { addStatus } = await import("/static/js/play/status.js");
  const element = document.querySelector("main").appendChild(document.createElement("section"));
  element.className = "felt";
  element.style.cssText = "display: inline-block; width: 200px; margin: 10px";
  element.innerHTML = markup;
  element.querySelector(".stock").style.width = "48px";
  const send = () => table.receive({ type: "state", state: states.shift() });
  const table = createGameView(element, { state: states.shift(), send: plays ? send : undefined });
  addStatus(table);
}"""


@pytest.fixture
def states(site):
    """Every version of a game that begins 4♦ 8♠ 10♣. After sixteen moves, a ten lies on cell 2."""
    player = site.guest()
    game = player.play(player.start(WON["seed"]), WON["steps"][:18])
    return player.get(f"games/{game['id']}/replay").json()["states"]


@pytest.fixture
def page(site, window):
    page = window(site.guest(), "/rules/")
    page.evaluate("document.querySelector('main').replaceChildren()")
    for sheet in ("board", "heading", "dock"):
        page.add_style_tag(url=f"/static/css/play/{sheet}.css")
    return page


def create_table(page, states, *, plays=True):
    number = page.locator("main > section").count()
    markup = _MARKUP.render(Context({"id": f"board-{number}", "state": states[0]}))
    page.evaluate(_CREATE, {"markup": markup, "states": states, "plays": plays})
    return page.locator("main > section").nth(number)


def cell(table, index):
    return table.locator(f'[data-cell="{index}"]')


def cards(table):
    return table.locator(".board .piece:visible:not(.is-leaving)")


def test_a_table_is_played_without_a_server(page, states):
    asked = []
    page.on("websocket", lambda socket: asked.append(socket.url))
    page.on("request", lambda request: "/static/" in request.url or asked.append(request.url))
    table = create_table(page, states)
    stock = table.locator("[data-stock]")
    expect(stock).to_have_accessible_name("4 of diamonds, stock of 52 cards")

    cell(table, 0).click()
    stock.drag_to(cell(table, 1))
    cell(table, 1).press("ArrowRight")
    page.keyboard.press("Enter")
    expect(cards(table)).to_have_count(3)
    expect(cell(table, 2)).to_have_accessible_name("10 of clubs, queen’s cell, row 1, column 3")
    expect(stock).to_have_accessible_name("ace of clubs, stock of 49 cards")
    cell(table, 0).click()
    expect(table.locator(".game-status")).to_contain_text("That cell is taken.")
    assert asked == []


def test_tables_on_one_page_leave_each_other_alone(page, states):
    placing, clearing = create_table(page, states), create_table(page, states[16:])
    diagram = create_table(page, states[3:], plays=False)

    cell(clearing, 0).click()
    expect(cell(clearing, 0)).to_have_attribute("aria-pressed", "true")
    cell(diagram, 5).click()
    cell(placing, 0).click()
    expect(cards(placing)).to_have_count(1)
    expect(page.locator(".is-held")).to_have_count(1)
    expect(clearing.locator(".is-legal")).to_have_count(2)
    expect(cell(clearing, 9)).to_have_accessible_description("can be removed")

    cell(clearing, 3).click()
    expect(page.locator(".game-status")).to_have_text(
        [
            "Place This card goes on any empty cell.",
            "4 and 1 make 5, not ten.",
            "Placing Next card: ace of clubs.",
        ]
    )
    # A card that is dropped on another table is played on neither.
    placing.locator("[data-stock]").drag_to(cell(diagram, 5))
    cell(clearing, 2).click()
    for table, count in ((clearing, 15), (placing, 1), (diagram, 3)):
        expect(cards(table)).to_have_count(count)
    expect(diagram.locator(".is-legal")).to_have_count(0)


def test_a_stock_that_has_run_out_hides_only_its_pile(make_site, window):
    site = make_site()
    player = site.player()
    state = player.play(player.start(WON["seed"]), WON["steps"][:-1])
    for path in (f"/games/{state['id']}/", "/tv/"):
        page = window(site.guest(), path)
        expect(page.locator(".meters")).to_contain_text("Cards0")
        expect(cards(page)).to_have_count(14)
        expect(page.locator(".stock-pile .card-back")).to_be_hidden()
