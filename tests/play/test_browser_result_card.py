"""The card that ends a game: its verdict, its one next step, and its room on every screen."""

import pytest
from playwright.sync_api import expect

from game.challenges.services import answer_challenge
from game.core.viewers import Viewer
from game.engine import Position, Rules
from tests.plays import NO_PLACE, WON, careless_loss, line_with_lives
from tests.support.groups import enter, tournament_of
from tests.support.lobby import move, resign
from tests.support.table import PHONE, Table, game_with_lives, press

_SHOW_CHANGE = """async (chip) => {
  const names = performance.getEntriesByType("resource").map(({ name }) => name);
  const { showChange } = await import(names.find((name) => /result-card\\..*js/.test(name)));
  showChange(...chip);
}"""


def next_step(table):
    return table.page.locator(".primary:visible")


def test_the_card_replaces_the_stock_for_player_and_spectator(site, window, open_game):
    *steps, last = NO_PLACE["steps"]
    own = open_game(len(steps), game=NO_PLACE, **PHONE)
    watched = Table.open(window, site.guest(), own.opened)
    expect(own.result).to_be_hidden()
    score = own.player.play(own.opened, [last])["score"]

    for table, verdict, step in [
        (own, "Not this time", "New deal"),
        (watched, "Lost", "Play this deal"),
    ]:
        expect(table.verdict).to_have_text(verdict)
        expect(table.result).to_contain_text(f"{score} of 52")
        expect(table.result.locator(".playing-card")).to_be_visible()
        expect(next_step(table)).to_have_text([step])
        expect(table.page.get_by_role("button", name=step)).to_have_count(1)
        expect(table.page.get_by_role("button", name="Share")).to_have_count(1)
        expect(table.stock).to_be_hidden()
        expect(table.page.locator(".meters")).to_be_hidden()
    expect(own.result.get_by_text("is free for this")).to_be_visible()


def test_the_card_makes_way_for_the_replay(site, window, open_game):
    table = Table.open(window, site.guest(), open_game(None).opened)
    table.control("back").click()
    expect(table.result).to_be_hidden()
    expect(table.status).to_be_visible()
    expect(table.stock).to_be_visible()
    table.control("live").click()
    expect(table.verdict).to_have_text("Won!")


@pytest.mark.parametrize("size", [(320, 568), (390, 844), (640, 360), (1280, 720)])
def test_the_board_and_the_next_step_share_the_screen(open_game, size):
    width, height = size
    table = open_game(None, locale="de-DE", viewport={"width": width, "height": height})
    expect(table.change("rank")).to_be_visible()
    for part in (table.page.locator("#board"), table.verdict, next_step(table)):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_low_screen_shows_three_changes_and_keeps_the_next_step_in_sight(open_game):
    table = open_game(None, locale="de-DE", viewport={"width": 320, "height": 568})
    expect(table.change("rank")).to_be_visible()
    for key in "abcde":
        table.page.evaluate(_SHOW_CHANGE, [key, "Dein schnellster Sieg"])
    expect(table.result.locator("li:visible")).to_have_count(3)
    expect(next_step(table)).to_be_in_viewport(ratio=1)
    table.page.set_viewport_size({"width": 390, "height": 844})
    expect(table.change("e")).to_be_visible()


def test_a_stuck_relaxed_game_leads_back_and_a_won_one_shows_its_lives(site, window):
    guest = site.guest()
    loss = careless_loss(Position.deal(WON["seed"], Rules.LIVES))
    table = Table.open(window, guest, game_with_lives(guest, WON["seed"], loss))
    expect(table.verdict).to_have_text("Stuck")
    expect(next_step(table)).to_have_text(["Rewind"])
    expect(table.control("new")).to_be_visible()

    other = site.guest()
    won = game_with_lives(other, WON["seed"], line_with_lives(WON["seed"], 2))
    table = Table.open(window, other, won)
    expect(table.result.get_by_role("img", name="2 of 3 lives")).to_be_visible()
    expect(next_step(table)).to_have_text(["New deal"])
    expect(table.result.get_by_role("link", name="Sign up to keep your wins")).to_be_visible()
    expect(table.page.get_by_role("switch")).to_have_count(0)


def test_a_chip_is_set_replaced_and_taken_away(open_game):
    table = open_game(None)
    table.page.evaluate(_SHOW_CHANGE, ["test", "One"])
    table.page.evaluate(_SHOW_CHANGE, ["test", "<b>Two</b>", "/rules/"])
    expect(table.change("test")).to_have_text(["<b>Two</b>"])
    expect(table.change("test").get_by_role("link")).to_have_attribute("href", "/rules/")
    table.page.evaluate(_SHOW_CHANGE, ["test", ""])
    expect(table.change("test")).to_have_count(0)


@pytest.mark.parametrize(
    ("moves", "outcome"), [(1, "Challenge lost"), (5, "Challenge tied"), (16, "Challenge won!")]
)
def test_an_answer_says_how_the_challenge_has_ended(site, window, moves, outcome):
    sender, ada = site.guest(), site.player()
    sent = resign(sender, sender.play(sender.start(WON["seed"]), WON["steps"][:5]))
    answer = answer_challenge(viewer=Viewer(ada.account.pk), game_id=sent["id"])
    state = ada.play(ada.get(f"games/{answer.id}").json(), WON["steps"][:moves])
    table = Table.open(window, ada, state)
    resign(ada, state)
    expect(table.result.get_by_text(outcome).first).to_be_visible()
    expect(next_step(table)).to_have_text(["Compare"])


def test_a_tournaments_game_shows_the_standing_and_leads_on(site, window):
    ada = site.player()
    cup = tournament_of(ada)
    table = Table.open(window, ada, state := move(ada, enter(ada, cup)))
    resign(ada, state)
    expect(next_step(table)).to_have_text(["Next deal"])
    press(table.page, "Rank 1 of 1 so far", "link")
    expect(table.page).to_have_url(f"/tournaments/{cup['id']}/")


def test_the_share_dialog_shows_the_best_way_alone(open_game):
    table = open_game(3)
    dialog = table.page.get_by_role("dialog")
    table.control("share").click()
    expect(dialog.locator("input:visible")).to_have_id("game-link")
    table.page.keyboard.press("Escape")
    resign(table.player, table.opened)
    table.result.get_by_role("button", name="Share").click()
    expect(dialog.locator("input:visible")).to_have_id("challenge-link")
    expect(dialog.locator(".primary")).to_have_text(["Send the challenge"])
    dialog.get_by_text("More ways to share").press("Enter")
    expect(dialog.locator("#game-link")).to_be_visible()


def test_the_seal_is_neither_shown_nor_checked_until_it_is_asked_for(site, window):
    ada = site.player()
    state = resign(ada, move(ada, ada.start()))
    table = Table.open(window, ada, state)
    loaded = "performance.getEntriesByType('resource').some(it => it.name.includes('play/seal.'))"
    expect(table.page.get_by_text(state["seal"])).to_be_hidden()
    assert not table.page.evaluate(loaded)
    table.open_seal()
    expect(table.page.get_by_text("Your browser has checked it")).to_be_visible()
    assert table.page.evaluate(loaded)
