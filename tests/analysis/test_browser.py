import re

from django.db.models import F
from playwright.sync_api import expect

from game.engine import Position
from game.engine.advisor import advise, chance
from game.models import Game
from tests.plays import NO_PAIRS, WON, line_with_lives, random_line
from tests.support.axe import violations

LOSS = [move for _, move, _ in random_line(WON["seed"])]
PHONE = {"viewport": {"width": 375, "height": 667}}


def action(page, name):
    return page.locator(f'[data-action="{name}"]')


def marked(page, mark):
    cells = page.locator(f"#board .is-{mark}")
    expect(cells.first).to_be_visible()
    return [int(cell.get_attribute("data-cell")) for cell in cells.all()]


def lost_game(site):
    visitor = site.guest()
    game_id = visitor.play(visitor.start(WON["seed"]), LOSS)["id"]
    return visitor, f"/games/{game_id}/", visitor.get(f"games/{game_id}/analysis").json()


def test_the_first_hint_warns_and_each_lights_a_move_and_says_why(site, window):
    player = site.player()
    game_id = player.start(WON["seed"])["id"]
    page = window(player, f"/games/{game_id}/")
    action(page, "hint").click()
    expect(page.locator("#ask")).to_contain_text("Your ranked result is then 0 of 52")
    action(page, "cancel").click()
    assert player.get(f"games/{game_id}").json()["version"] == 0

    action(page, "hint").click()
    action(page, "confirm").click()
    position = Position.deal(WON["seed"])
    move = advise(position.view).move
    assert marked(page, "hint") == [move.cell]
    expect(page.locator("#status")).to_contain_text("In the centre")

    page.locator(f'[data-cell="{move.cell}"]').click()
    expect(page.locator("#board .is-hint")).to_have_count(0)
    page.keyboard.press("h")
    assert marked(page, "hint") == [advise(position.play(move).view).move.cell]


def test_only_spectators_see_the_odds_and_they_move_with_the_cards(site, window):
    player = site.guest()
    state = player.start(WON["seed"])
    path = f"/games/{state['id']}/"
    page, position = window(site.guest(), path), Position.deal(WON["seed"])
    for move in LOSS[:3]:
        state, position = player.play(state, [move]), position.play(move)
        expect(page.locator("#odds b")).to_have_text(f"{round(chance(position.view), 4):.1%}")
    own = window(player, path)
    expect(own.locator("#odds")).to_have_count(0)
    expect(own.locator("#analysis")).to_be_hidden()


def test_the_analysis_arrives_with_the_result_and_not_before(site, window):
    player = site.guest()
    state = player.play(player.start(NO_PAIRS["seed"]), NO_PAIRS["steps"][:-1])
    page = window(player, f"/games/{state['id']}/")
    loaded = "performance.getEntriesByType('resource').map(entry => entry.name).join()"
    assert not re.search(r"/analysis(/panel\.|,|$)", page.evaluate(loaded))
    player.play(state, NO_PAIRS["steps"][-1:])
    expect(page.locator("#verdict")).to_contain_text("This deal could not be won")
    expect(action(page, "win")).to_be_hidden()


def test_after_a_hint_the_analysis_waits_for_the_end_of_the_game(site, window):
    player = site.guest()
    game_id = player.start(NO_PAIRS["seed"])["id"]
    player.post(f"games/{game_id}/actions", {"type": "hint", "version": 0})
    page = window(player, f"/games/{game_id}/")
    page.wait_for_load_state("networkidle")
    expect(page.locator("#analysis")).to_be_hidden()
    player.post(f"games/{game_id}/actions", {"type": "resign", "version": 1})
    expect(page.locator("#verdict")).to_contain_text("This deal could not be won")


def test_a_mistake_is_shown_beside_the_better_move_and_can_be_tried_again(site, window):
    visitor, path, analysis = lost_game(site)
    mistake = analysis["moves"][analysis["costliest"] - 1]
    page = window(visitor, path, **PHONE)
    expect(page.locator("#verdict")).to_contain_text(f"Move {mistake['version']} cost the most")
    action(page, "analysis").click()
    expect(page.locator("#analysis-title")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name=re.compile(f"^Move {mistake['version']} ")).click()
    assert (marked(page, "good"), marked(page, "bad")) == (mistake["best"], mistake["cells"])
    expect(page.locator("#status")).to_be_in_viewport()
    assert violations(page) == []

    action(page, "retry-here").click()
    expect(page.locator("h1")).to_have_text("Practice")
    expect(page.locator("[data-stock]")).to_have_attribute("data-card", mistake["cards"][0])
    page.locator(f'[data-cell="{mistake["best"][0]}"]').click()
    expect(page.locator("#game")).to_have_attribute("data-version", "1")


def test_show_me_a_win_plays_the_solvers_line_to_its_end(site, window):
    visitor, path, _ = lost_game(site)
    page = window(visitor, path, reduced_motion="reduce")
    page.clock.install()
    action(page, "win").click()
    status = page.locator("#status")
    expect(status).to_contain_text("Demonstration")
    page.get_by_role("button", name="Pause").click()
    page.locator("#scrubber").fill("7")
    page.clock.run_for(5000)
    expect(status).to_contain_text("Demonstration Move 7 of")
    page.get_by_role("button", name="Play the replay").click()
    page.clock.run_for(60_000)
    expect(status).to_have_text("Demonstration This is how it could have been won.")
    action(page, "live").click()
    expect(page.locator("#game")).to_have_attribute("data-phase", "lost")


def test_an_analysis_that_failed_to_load_can_be_asked_for_again(site, window):
    visitor, path, _ = lost_game(site)
    page = window(visitor, "/")
    page.route("**/analysis", lambda route: route.abort(), times=1)
    page.goto(path)
    expect(page.locator("#verdict")).to_have_text("The server could not be reached.")
    action(page, "analyse").click()
    expect(page.locator("#graph")).to_be_visible()


def test_the_third_loss_in_a_row_offers_a_fair_deal(site, window):
    player = site.guest()
    player.start()
    page = window(player, "/")
    offer = page.get_by_role("button", name="Try a winnable deal")
    for losses in range(3):
        game_id = player.start()["id"]
        page.goto(f"/games/{game_id}/")
        expect(offer).to_be_hidden()
        player.post(f"games/{game_id}/actions", {"type": "resign", "version": 0})
        expect(page.locator("#game")).to_have_attribute("data-phase", "lost")
        expect(offer).to_be_visible(visible=losses == 2)
    offer.click()
    expect(page.locator("h1")).to_have_text("Fair deal")


def test_a_daily_deal_is_analysed_at_once_and_its_solution_waits_for_the_seed(site, window):
    ada = site.player()
    state = ada.start(kind="daily")
    game = Game.objects.filter(pk=state["id"])
    ada.play(state, line_with_lives(game.get().seed, 1))
    page = window(ada, f"/games/{state['id']}/#analysis", **PHONE)
    expect(page.locator("#analysis")).to_be_focused()
    expect(page.locator("#verdict")).to_be_in_viewport()
    expect(page.locator(".graph-life")).to_have_count(2)
    later = page.get_by_text("Once the deal has closed")
    expect(later).to_be_visible()
    page.locator("#graph").click()
    expect(page.locator("#game.is-past")).to_be_attached()
    offers = [action(page, name) for name in ("retry", "win", "retry-here", "win-here")]
    for offer in offers:
        expect(offer).to_be_hidden()

    game.update(shown=True, revision=F("revision") + 1)
    for offer in offers:
        expect(offer).to_be_visible()
    expect(later).to_be_hidden()
