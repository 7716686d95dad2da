import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.core.locks import locking
from game.models import Game, Party
from game.parties.referee import finish
from game.parties.states import PODIUM
from game.parties.storing import lock_party, save
from tests.plays import NO_PLACE, WON, first_blocked, line_with_lives
from tests.support.axe import violations
from tests.support.lobby import clear_open_table, move, resign
from tests.support.misfits import GERMAN_TOUCH, misfits
from tests.support.site import wide_name
from tests.support.table import game_with_lives


@pytest.fixture(autouse=True)
def _nobody_has_played(site):
    clear_open_table()
    Game.objects.update(moved_at=None)
    yield
    clear_open_table()


def expect_board(holder, state):
    for index, card in enumerate(state["board"]):
        expect(holder.locator(".board .cell").nth(index)).to_have_attribute("data-card", card or "")


@pytest.mark.parametrize("path", ["/", "/watch/"])
@pytest.mark.both_stacks
def test_games_come_and_go_over_one_socket(site, window, path):
    ada, bob = site.player(), site.player()
    first = ada.play(ada.start(WON["seed"]), WON["steps"][:2])
    page, sockets = window(site.guest(), "/rules/"), []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    page.goto(path)
    tiles = page.locator(".tile")
    tiles.first.scroll_into_view_if_needed()
    first = ada.play(first, WON["steps"][2:30])
    expect_board(tiles.first, first)
    expect(tiles.locator("[data-part=score]")).to_have_text(str(first["score"]))

    second = move(bob, bob.start())
    expect(tiles.locator("bdi")).to_have_text([ada.name, bob.name])
    expect(tiles.locator(".emblem")).to_have_count(2)
    tiles.first.locator("a").focus()
    resign(ada, first)
    expect(tiles.locator("bdi")).to_have_text([bob.name])
    expect(tiles.locator("a")).to_be_focused()
    resign(bob, second)
    expect(tiles).to_have_count(0)
    expect(page.get_by_role("button", name="Take a seat")).to_be_visible()
    assert len([url for url in sockets if "/lobby/" in url]) == 1
    # TV follows the games that it shows. The home page does not.
    assert (len(sockets) == 1) == (path == "/")


@pytest.mark.parametrize("path", ["/deals/live-table/", "/leaderboard/?kind=seed&period=day"])
def test_a_leaderboard_takes_in_a_result_and_keeps_the_focus(site, window, path):
    ada, bob = site.player(), site.player()
    resign(ada, ada.start("live-table"))
    page = window(ada, path)
    own = page.locator("tr.own").get_by_role("link", name=ada.name)
    own.focus()
    resign(bob, bob.start("live-table"))
    expect(page.locator("[data-live]").get_by_role("link", name=bob.name).first).to_be_visible()
    expect(own).to_be_focused()


def test_a_burst_of_results_costs_a_page_few_requests(site, window):
    players = [site.player() for _ in range(12)]
    page, requests = window(site.guest(), "/deals/burst/"), []
    page.on("request", lambda request: request.url == page.url and requests.append(request))
    states = [player.start("burst") for player in players]
    for player, state in zip(players, states, strict=True):
        resign(player, state)
    expect(page.locator("#results tbody tr")).to_have_count(12)
    assert 1 <= len(requests) <= 4


@pytest.mark.both_stacks
def test_tv_hands_over_from_the_open_table_through_two_games_to_a_moment(site, window):
    page = window(site.guest(), "/tv/")
    caption, status = page.locator("h1:visible"), page.locator("#status")
    expect(caption).to_contain_text("The open table")

    ada, bob = site.player(), site.player()
    leading = ada.play(ada.start(WON["seed"]), WON["steps"][:60])
    expect(caption).to_contain_text(f"Live {ada.name}")
    expect_board(page, leading)
    trailing = bob.play(bob.start(NO_PLACE["seed"]), NO_PLACE["steps"][:3])
    ada.play(leading, WON["steps"][60:])
    expect(status).to_contain_text("Won!")
    expect(page.locator("#board .piece").first).to_be_visible()
    expect(page.locator("#board")).to_be_in_viewport(ratio=1)
    expect(caption).to_contain_text(ada.name)

    expect(caption).to_contain_text(f"Live {bob.name}")
    expect_board(page, trailing)
    resign(bob, trailing)
    expect(caption).to_contain_text(f"Replay {ada.name} Moment 1")


def test_tv_shows_a_good_game_after_the_open_tables_podium(site, window):
    ada = site.player()
    won = ada.play(ada.start(WON["seed"]), WON["steps"])
    # It is too old for the day's moments, which would come first.
    Game.objects.filter(pk=won["id"]).update(moved_at=timezone.now() - timedelta(days=2))
    page = window(site.guest(), "/tv/")
    expect(page.locator(".wall-names .badge")).to_have_text(["Bot"] * 3)
    # The deal ends as if it had been played, with a second of its podium left.
    with locking():
        finish(table := lock_party("open"), timezone.now() - PODIUM + timedelta(seconds=1))
        save(table)
    expect(page.locator("h1:visible")).to_have_text(f"Replay {ada.name}")
    expect(page.locator("#open")).to_have_attribute("href", f"/games/{won['id']}/")


def test_the_open_table_sleeps_until_it_is_shown_and_people_at_it_come_before_a_game(site, window):
    ada = site.player()
    move(ada, ada.start())
    home, tv = window(site.guest(), "/"), window(site.guest(), "/tv/")
    expect(home.locator(".tile")).to_have_count(1)
    expect(tv.locator("h1:visible")).to_contain_text(f"Live {ada.name}")
    assert not Party.objects.filter(open_table=True).exists()

    phone = window(site.guest(), "/")
    phone.get_by_role("button", name="Take a seat").click()
    expect(phone).to_have_url(re.compile(r"/parties/\w{12}/$"))
    expect(home.locator("#open-table")).to_contain_text("1 person is at the table.")
    tv.get_by_role("button", name="Play the next deal").click()
    expect(tv).to_have_url(phone.url)
    expect(home.locator("#open-table")).to_contain_text("2 people are at the table.")


def test_tv_can_be_paused_and_has_a_bare_view(site, window):
    ada, guest = site.player(), site.guest()
    state = ada.play(ada.start(WON["seed"]), WON["steps"][:2])
    paused, bare = window(guest, "/tv/"), window(guest, "/tv/?bare=1")
    expect_board(paused, state)
    paused.get_by_role("button", name="Pause").click()
    later = ada.play(state, WON["steps"][2:5])
    expect_board(bare, later)
    expect(bare.get_by_role("button")).to_have_count(0)
    expect(bare.locator("header")).to_have_count(0)
    expect_board(paused, state)
    paused.get_by_role("button", name="Go on").click()
    expect_board(paused, later)


def test_tiles_tv_and_an_overlay_show_a_life_being_lost(site, window):
    ada, line = site.player(), line_with_lives("85", 2)
    at = first_blocked("85", line)
    relaxed = game_with_lives(ada, "85", line)
    # Practice keeps the lives, and is listed.
    state = ada.post(f"games/{relaxed['id']}/practice", {"version": at - 1}).json()
    state = ada.play(state, line[at - 1 : at])
    paths = ("/watch/", "/tv/", f"/games/{state['id']}/?bare=1")
    lobby, *boards = [window(site.guest(), path, **GERMAN_TOUCH) for path in paths]
    hearts = [lobby.locator(".tile .lives"), *(page.locator(".lives:visible") for page in boards)]
    for each in hearts:
        expect(each).to_have_accessible_name("3 von 3 Leben")
    for page in boards:
        expect(page.locator(".is-costly")).to_have_count(len(state["legal"]))
    ada.play(state, line[at : at + 1])
    for each in hearts:
        expect(each).to_have_accessible_name("2 von 3 Leben")
    for page in boards:
        expect(page.locator("#status")).to_contain_text("Leben verloren")
        assert misfits(page, [ada.name]) == []


def test_live_boards_and_tv_pass_axe_and_fit_a_small_phone(site, window):
    ada, bob = site.player(wide_name()), site.player()
    move(ada, ada.start())
    move(bob, bob.start(kind="daily"))
    page = window(site.guest(), "/rules/", viewport={"width": 320, "height": 568}, locale="de-DE")
    for path in ("/watch/", "/tv/"):
        page.goto(path)
        expect(page.locator(".board .piece").first).to_be_attached()
        assert violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_player_sees_reactions_until_muting_them(site, window):
    ada = site.player()
    state = move(ada, ada.start())
    path = f"/games/{state['id']}/"
    player, spectator = window(ada, path), window(site.guest(), path)
    expect(player.locator("#watchers")).to_have_text("1")
    expect(player.get_by_role("button", name="React")).to_be_hidden()
    spectator.get_by_role("button", name="React").click()
    spectator.get_by_role("button", name="Good luck").click()
    expect(player.locator(".reaction-layer")).to_have_text("Good luck")

    player.get_by_role("button", name="Settings").click()
    player.get_by_text("Watching", exact=True).press("Enter")
    player.get_by_label("Show spectators’ reactions").uncheck()
    spectator.get_by_role("button", name="Ouch").click()
    expect(spectator.locator(".reaction-layer")).to_have_text(re.compile("Ouch"))
    # This state follows the reaction on the player's socket.
    resign(ada, state)
    expect(player.locator("#game")).to_have_attribute("data-phase", "lost")
    assert "Ouch" not in player.locator(".reaction-layer").text_content()


def test_a_players_tv_waits_and_then_goes_from_game_to_game(site, window):
    ada, other = site.player(), site.player()
    move(other, other.start())
    page = window(site.guest(), f"/tv/?player={ada.name}")
    expect(page.get_by_text("No game to show.")).to_be_visible()
    ada.play(ada.start(WON["seed"]), WON["steps"][:3])
    expect(page.locator("#left")).to_have_text("49")
    move(ada, ada.start())
    expect(page.locator("#left")).to_have_text("51")
