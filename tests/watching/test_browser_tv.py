"""TV's races and moments, its commentary and guessing, and how it fills a screen."""

import re

import pytest
from django.db.models import F
from playwright.sync_api import expect

from game.models import Game, Race
from tests.plays import WON
from tests.support.axe import violations
from tests.support.lobby import clear_open_table, resign
from tests.support.misfits import GERMAN_TOUCH, SCREENS, misfits, resize
from tests.support.races import race_of
from tests.support.site import wide_name

#: Phones, upright and on their side, and televisions.
FILLED = [(320, 568), (568, 320), (390, 844), (1920, 1080), (3840, 2160)]
#: `WON` has a narrow escape on this move.
ESCAPE = 65


@pytest.fixture(autouse=True)
def _nobody_has_played(site):
    clear_open_table()
    Game.objects.update(moved_at=None)


def race_on_known_deal(*racers):
    race, *states = race_of(*racers)
    Race.objects.filter(pk=race["id"]).update(seed=WON["seed"])
    Game.objects.filter(race=race["id"]).update(seed=WON["seed"], revision=F("revision") + 1)
    return race, *states


def play_all(racers, states, steps):
    return [racer.play(state, steps) for racer, state in zip(racers, states, strict=True)]


def show_on(page, screen):
    """A race's grid is chosen anew before the next frame is painted."""
    resize(page, screen)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def span(boxes, start, length):
    return max(box[start] + box[length] for box in boxes) - min(box[start] for box in boxes)


def expect_to_fill(page, boards, share):
    """All of `boards` is in view without scrolling, over this share of the height or the width."""
    for width, height in FILLED:
        show_on(page, (width, height, 16))
        for part in page.locator(f"{boards}, .tv-tools").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        boxes = [board.bounding_box() for board in page.locator(boards).all()]
        assert max(span(boxes, "x", "width") / width, span(boxes, "y", "height") / height) > share


@pytest.mark.parametrize("own", [False, True], ids=["tv", "a racer's tv"])
def test_a_race_is_shown_within_its_horizon_and_ends_with_its_winner(site, window, own):
    racers = ada, bob = site.player(), site.player()
    race, *states = race_on_known_deal(ada, bob)
    hers, his = play_all(racers, states, WON["steps"][:5])
    page = window(site.guest(), f"/tv/?player={bob.name}" if own else "/tv/")
    tiles, ticker = page.locator(".racer"), page.locator("#ticker")
    expect(tiles.locator("bdi")).to_have_text([ada.name, bob.name])
    expect(page.locator("#open")).to_have_attribute("href", f"/races/{race['id']}/")
    expect(tiles.locator(".lives").first).to_have_accessible_name("3 of 3 lives")
    expect(page.locator("#time-left")).to_have_text(re.compile(r"\d+:\d\d"))

    hers = ada.play(hers, WON["steps"][5:16])
    expect(tiles.first).to_contain_text("cards ahead")
    expect(tiles.locator(".racer-score b")).to_have_text(["1", "1"])
    expect(tiles.first.locator(".piece")).to_have_count(5)

    resign(bob, his)
    expect(tiles.locator(".racer-score b")).to_have_text(["4", "1"])
    expect(tiles.locator(".racer-place")).to_have_text(["1", "2"])
    expect(ticker).to_contain_text(f"{bob.name} has finished with 1 of 52")
    hers = ada.play(hers, WON["steps"][16:ESCAPE])
    expect(ticker).to_contain_text(re.compile(rf"^{ada.name} \w"))
    expect(tiles.first).to_have_class(re.compile("is-spoken-of"))

    ada.play(hers, WON["steps"][ESCAPE:])
    expect(ticker).to_have_text(f"{ada.name} wins the race!")
    expect(page.locator("#label")).to_have_text("Ended")
    assert violations(page) == []


@pytest.mark.parametrize("count", [2, Race.MOST_RACERS])
def test_a_race_fills_every_screen(site, window, count):
    racers = [site.player(wide_name()) for _ in range(count)]
    _, *states = race_on_known_deal(*racers)
    states = play_all(racers, states, WON["steps"][:2])
    page = window(site.guest(), "/tv/", **GERMAN_TOUCH)
    expect(page.locator(".racer")).to_have_count(count)
    expect_to_fill(page, ".racer", 0.7)
    for racer, state in zip(racers, states, strict=True):
        resign(racer, state)
    expect(page.locator(".is-verdict")).to_be_visible()
    page.get_by_role("button", name="Pause").click()
    names = [racer.name for racer in racers]
    for screen in SCREENS:
        show_on(page, screen)
        assert misfits(page, names, [screen]) == []


def test_a_live_game_has_commentary_and_guessing_and_fills_every_screen(site, window):
    ada = site.player()
    state = ada.play(ada.start(WON["seed"]), WON["steps"][:2])
    page = window(site.guest(), "/tv/")
    expect(page.locator(".guessing")).to_contain_text("Where would you put it?")
    page.locator('#board [data-cell="5"]').click()
    expect(page.locator("[data-guessed]")).to_have_attribute("data-cell", "5")
    page.get_by_role("button", name="React").click()
    page.get_by_role("button", name="Good luck").click()
    # The reaction follows the guess on one socket, so the server has both now.
    expect(page.locator(".reaction-layer")).to_have_text("Good luck")
    page.keyboard.press("Escape")
    state = ada.play(state, WON["steps"][2:3])
    expect(page.locator('[data-guess="score"]')).to_contain_text("1")
    ada.play(state, WON["steps"][3:ESCAPE])
    expect(page.locator(".commentary")).not_to_be_empty()
    expect_to_fill(page, "#board", 0.55)
    assert page.locator("#status").evaluate("(e) => parseFloat(getComputedStyle(e).fontSize)") > 48


def test_with_nobody_playing_the_moments_come_at_once_and_give_way_to_a_game(site, window):
    ada, bob = site.player(), site.player()
    won = ada.play(ada.start(WON["seed"]), WON["steps"])
    page = window(site.guest(), "/tv/")
    caption = page.locator("h1:visible")
    expect(caption).to_contain_text(f"Replay {ada.name} Moment 1 of")
    expect(page.locator("#open")).to_have_attribute("href", f"/games/{won['id']}/")
    expect(page.locator(".commentary")).to_contain_text("2 in 5")
    expect(page.locator(".guessing")).to_be_hidden()
    assert violations(page) == []
    bob.play(bob.start(WON["seed"]), WON["steps"][:1])
    expect(caption).to_contain_text(f"Live {bob.name}")
    expect(page.locator("#left")).to_have_text("51")
    expect(page.locator(".commentary")).to_be_empty()


def test_full_screen_leaves_out_the_sites_header(site, window):
    page = window(site.guest(), f"/tv/?player={site.player().name}")
    button = page.get_by_role("button", name="Full screen")
    for is_full in (True, False):
        button.click()
        expect(button).to_have_attribute("aria-pressed", str(is_full).lower())
        expect(page.locator(".site-header")).to_be_visible(visible=not is_full)


def test_a_low_frame_keeps_the_board_and_the_tools_in_view(site, window):
    ada = site.player()
    ada.play(ada.start(WON["seed"]), WON["steps"][:2])
    page = window(site.guest(), "/embed/tv/", viewport={"width": 320, "height": 400})
    expect(page.locator("#left")).to_have_text("50")
    for part in ("#board", ".tv-tools"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
