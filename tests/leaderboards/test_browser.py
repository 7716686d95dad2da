"""What the result card tells a player, and the leaderboard's folded filters."""

import re

from playwright.sync_api import expect

from game.advisor.jobs import line_of
from game.engine.players import Strength
from game.models import Game
from tests.plays import WON
from tests.support.axe import violations
from tests.support.table import Table


def test_a_player_is_warned_before_stopping_and_then_told_what_the_game_did(site, window):
    ada = site.player()
    state = ada.start(kind="random")
    ada.play(state, line_of(Game.objects.get(pk=state["id"]).seed, Strength.MASTER)[:3])
    table, page = window(ada, "/leaderboard/?by=skill"), window(ada, f"/games/{state['id']}/")
    page.get_by_role("button", name="Give up").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("counts as a mistake for your skill")
    page.get_by_role("alertdialog").get_by_role("button", name="Give up").click()
    expect(page.locator("#changes")).to_contain_text(re.compile(r"Skill 8\d\.\d \(-\d"))
    expect(page.locator("#changes")).to_contain_text(re.compile(r"Accuracy \d+%"))
    expect(table.get_by_text("9 more games, and you have a rank.")).to_be_visible()


def test_the_result_card_tells_only_its_player_of_a_trophy_and_loads_that_late(site, window):
    ada = site.player()
    state = ada.start(kind="seed", seed=WON["seed"])
    ada.play(state, WON["steps"][:-1])
    own, watched = (Table.open(window, visitor, state) for visitor in (ada, site.guest()))
    loaded = own.page.evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
    assert [name for name in loaded if "/leaderboards/game-page" in name]
    assert not [name for name in loaded if "/leaderboards/changes" in name]
    own.play(WON["steps"][-1:])
    expect(own.change("trophy")).to_have_text("Trophy: First win")
    for table in (own, watched):
        expect(table.change("rank")).to_contain_text("on the leaderboard")
    expect(watched.change("trophy")).to_have_count(0)

    own.page.goto(f"/players/{ada.name}/")
    expect(own.page.locator("#trophies").get_by_text("First win")).to_be_visible()
    own.page.get_by_text("Trophies to win").click()
    expect(own.page.get_by_text("Flawless day")).to_be_visible()
    assert violations(own.page) == []


def test_the_folded_filters_lead_to_the_other_leaderboards(site, window):
    page = window(site.guest(), "/leaderboard/")
    expect(page.get_by_label("Show bots")).to_be_hidden()
    page.get_by_text("More leaderboards").click()
    page.get_by_label("Ranked by").select_option("Race rating")
    expect(page.get_by_label("Period")).to_be_hidden()
    page.get_by_label("Ranked by").select_option("Fastest win")
    page.get_by_label("Kind of game").select_option("Fair deal")
    assert violations(page) == []
    page.get_by_role("button", name="Show", exact=True).click()
    expect(page.get_by_role("heading", name="Fair deal · Fastest win")).to_be_visible()
