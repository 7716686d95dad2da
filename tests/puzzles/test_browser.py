import re

import pytest
from playwright.sync_api import expect

from game.advisor.jobs import line_of
from game.core.viewers import Viewer
from game.engine.players import Strength
from game.engine.puzzles import shipped
from tests.support.axe import violations
from tests.support.games import send, start
from tests.support.misfits import GERMAN_TOUCH, misfits, unfold
from tests.support.programs import wait_for


def posed(page):
    expect(page.locator("#task")).to_contain_text("?")
    return shipped()[page.url.split("/")[4]]


def answer(page, puzzle, *, right):
    move = next(move for move in puzzle.chances if (move in puzzle.best) == right)
    for cell in move.cells:
        page.locator(f'[data-cell="{cell}"]').click()


def test_a_guest_solves_puzzles_and_keeps_the_streak_over_a_reload(site, window):
    page = window(site.guest(), "/puzzles/?theme=centre")
    first = posed(page)
    expect(page.locator("#chances")).to_be_hidden()
    answer(page, first, right=True)
    expect(page.locator("#task")).to_contain_text("Right! In the centre it is in no")
    expect(page.locator("#chances tr").first).to_contain_text(re.compile(r"In the centre.*\d%"))
    expect(page.locator("#change")).to_contain_text("+")
    assert violations(page) == []
    page.get_by_role("button", name="Next puzzle").dblclick()
    second = posed(page)
    page.reload()
    assert posed(page) == second != first
    expect(page.locator("#streak")).to_have_text("1")
    answer(page, second, right=False)
    expect(page.locator("#task")).to_contain_text("Not the best. Better: In the centre.")
    expect(page.locator("#streak")).to_have_text("0")
    page.get_by_role("link", name="Read the rule").click()
    expect(page.get_by_role("heading", name="fill the centre first")).to_be_in_viewport()
    page.goto(f"/puzzles/{first.id}/")
    expect(page.locator("#task")).to_contain_text("You have answered this one before.")
    expect(page.get_by_role("button", name="Next puzzle")).to_be_visible()


def test_a_pair_is_one_drag_and_an_answer_that_got_lost_can_be_given_again(site, window):
    page = window(site.guest(), "/puzzles/?theme=open")
    puzzle = posed(page)
    one, other = (page.locator(f'[data-cell="{cell}"]') for cell in puzzle.best[0].cells)
    page.route("**/answer", lambda route: route.abort(), times=1)
    one.drag_to(other)
    expect(page.locator("#task")).to_contain_text("The server could not be reached.")
    one.drag_to(other)
    expect(page.locator("#task")).to_contain_text("Right!")


@pytest.mark.parametrize("theme", ["borrow", "stay"])
def test_a_solution_fits_in_german(site, window, theme):
    puzzle = next(each for each in shipped().values() if each.why["rule"] == theme)
    page = window(site.guest(), f"/puzzles/{puzzle.id}/?theme={theme}", **GERMAN_TOUCH)
    answer(page, posed(page), right=False)
    expect(page.locator("#chances")).to_be_visible()
    assert misfits(page, ()) == []


def test_a_habit_leads_to_its_example_and_a_mistake_to_its_puzzle(site, window):
    ada = site.player()
    viewer = Viewer(ada.account.pk)
    for seed in map(str, range(4)):
        send(viewer, start(viewer, seed), *line_of(seed, Strength.CASUAL))
    wait_for(lambda: ada.account.reviews.count() == 4)
    page = window(ada, f"/players/{ada.name}/")
    page.get_by_text("What costs you most").click()
    page.get_by_role("link", name="Replay an example").first.click()
    expect(page.locator("#status")).to_contain_text("instead of")
    page.go_back()
    unfold(page)
    page.get_by_role("link", name="My mistakes").click()
    expect(page.locator("#task")).to_contain_text("This one is not rated.")
