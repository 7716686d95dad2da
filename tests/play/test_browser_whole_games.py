"""Games from the deal to the leaderboard, in every way of playing."""

import pytest
from playwright.sync_api import expect

from tests.plays import NO_PAIRS, NO_PLACE, WON
from tests.support.table import PHONE, Table, Touchscreen


@pytest.mark.parametrize(
    ("game", "words", "cause"),
    [
        (WON, "Won! The whole court is in its place.", []),
        (NO_PLACE, "Lost No queen’s cell is free for this queen.", [1, 2, 13, 14]),
        (NO_PAIRS, "Lost The board is full, and nothing makes ten.", [0, 1, 3, 5, 6, 9, 10]),
    ],
    ids=["won", "no_place", "no_pairs"],
)
def test_a_game_played_by_clicks_is_watched_and_ranked(site, window, game, words, cause):
    player = site.player()
    state = player.start(game["seed"])
    table = Table.open(window, player, state)
    watched = Table.open(window, site.guest(), state, reduced_motion="reduce")
    expect(table.meter("watchers")).to_have_text("1")

    for version, step in enumerate(game["steps"], 1):
        table.click(*step["cells"])
        watched.reaches(version)
        table.reaches(version)
        assert watched.board() == step["after"]["board"]

    for view in (table, watched):
        kindly = words.replace("Lost", "Not this time")
        expect(view.status).to_have_text(kindly if view is table else words)
        expect(view.meter("score")).to_have_text(str(game["steps"][-1]["after"]["score"]))
        assert view.marked("bad") == cause
    assert_ranked(table, player, state)


@pytest.mark.both_stacks
def test_a_game_given_up_is_watched_and_ranked(site, window):
    player = site.player()
    state = player.play(player.start(WON["seed"]), WON["steps"][:5])
    table = Table.open(window, player, state)
    watched = Table.open(window, site.guest(), state)

    table.control("resign").click()
    table.control("confirm").click()

    expect(watched.verdict).to_have_text("Given up")
    assert_ranked(table, player, state)


def assert_ranked(table, player, state):
    link = table.change("rank").get_by_role("link")
    expect(link).to_be_visible()
    rank = player.get(f"games/{state['id']}/standing").json()["rank"]
    expect(link).to_have_text(f"Rank {rank} on the leaderboard")
    link.click()
    expect(table.page.locator("tr.own").first).to_contain_text(player.name)


def drags(table, drag):
    def move(step):
        cells = step["cells"]
        start = "stock" if step["type"] == "place" else cells[0]
        drag(table.centre(start), table.centre("stock" if start == cells[-1] else cells[-1]))

    return move


def win(site, window, way, **options):
    player = site.guest()
    state = player.start(WON["seed"])
    table = Table.open(window, player, state, **options)
    table.play(WON["steps"], way(table))
    expect(table.verdict).to_have_text("Won!")
    assert player.get(f"games/{state['id']}").json()["result"]["outcome"] == "won"
    return table


def test_a_game_is_won_by_dragging_with_the_mouse(site, window):
    win(site, window, lambda table: drags(table, table.drag))


def test_a_game_is_won_by_touch_with_taps_and_drags_in_turn(site, window):
    def touch(table):
        drag = drags(table, Touchscreen(table.page).drag)

        def move(step):
            if WON["steps"].index(step) % 2:
                return drag(step)
            for cell in step["cells"]:
                table.page.touchscreen.tap(*table.centre(cell))
            return None

        return move

    win(site, window, touch, **PHONE)


def test_a_game_is_won_by_keyboard_alone(site, window):
    def keys(table):
        press = table.page.keyboard.press
        press("ArrowDown")

        def move(step):
            for cell in step["cells"]:
                here = int(table.page.evaluate("document.activeElement.dataset.cell"))
                down, right = cell // 4 - here // 4, cell % 4 - here % 4
                for _ in range(abs(down)):
                    press("ArrowDown" if down > 0 else "ArrowUp")
                for _ in range(abs(right)):
                    press("ArrowRight" if right > 0 else "ArrowLeft")
                press("Enter")

        return move

    table = win(site, window, keys)
    expect(table.spoken).to_contain_text("Won! The whole court is in its place. Score 52 of 52.")
    won = table.page.url
    table.page.keyboard.press("n")
    expect(table.page).not_to_have_url(won)
    table.reaches(0)
