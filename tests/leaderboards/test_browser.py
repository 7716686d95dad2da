"""What a player is told about their skill."""

import re

from playwright.sync_api import expect

from game.advisor.jobs import line_of
from game.engine.players import Strength
from game.models import Game


def test_a_player_is_warned_before_stopping_and_then_told_what_the_game_did(site, window):
    ada = site.player()
    state = ada.start(kind="random")
    ada.play(state, line_of(Game.objects.get(pk=state["id"]).seed, Strength.MASTER)[:3])
    table, page = window(ada, "/leaderboard/"), window(ada, f"/games/{state['id']}/")
    page.get_by_role("button", name="Give up").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("counts as a mistake for your skill")
    page.get_by_role("alertdialog").get_by_role("button", name="Give up").click()
    expect(page.get_by_role("link", name=re.compile(r"Skill 8\d\.\d \(-\d"))).to_be_visible()
    expect(page.locator('[data-meter="accuracy"]:visible')).to_have_text(re.compile(r"\d%"))
    expect(table.get_by_text("9 more games, and you have a rank.")).to_be_visible()
