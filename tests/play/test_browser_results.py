"""What a game's page says is what is stored, also once play has left the usual way."""

import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from game.accounts.services import delete_account
from game.engine import Position, Rules
from game.engine.solver import is_winnable
from game.models import Game
from tests.plays import WON, careless_loss, random_line
from tests.support.groups import enter, tournament_of
from tests.support.lobby import move, resign
from tests.support.table import PHONE, SocketRelay, Table

LOSS = careless_loss(Position.deal(WON["seed"]))


def send(visitor, state, *acts):
    for act in acts:
        action = {"type": act, "version": state["version"]}
        state = visitor.post(f"games/{state['id']}/actions", action).raise_for_status().json()
    return state


def take_hint(table):
    table.control("hint").click()
    expect(table.page.locator("#ask")).to_contain_text("with help")
    table.control("confirm").click()
    expect(table.page.locator("#counts")).to_contain_text("with help")


def test_a_win_after_a_loss_was_taken_back_says_what_counts(site, window):
    ada = site.player()
    lost = ada.play(ada.start(WON["seed"]), LOSS)
    table, counts = Table.open(window, ada, lost), f"{lost['score']} of 52"
    expect(table.page.locator("#counts")).to_be_hidden()
    table.stop_clock()
    table.control("undo").click()
    expect(table.status).to_contain_text(f"Your result stays {counts}")
    table.page.clock.resume()
    expect(table.page.locator("#counts")).to_contain_text(f"Result: lost, with {counts}")
    state = send(ada, ada.get(f"games/{lost['id']}").json(), *["undo"] * (len(LOSS) - 1))
    ada.play(state, WON["steps"])
    expect(table.status).to_have_text(f"Won with help What counts is {counts}.")


def test_a_stuck_relaxed_game_is_given_up_only_after_a_question_and_can_then_be_played(
    site, window
):
    guest = site.guest()
    state = guest.start(kind="relaxed", rules="easy")
    Game.objects.filter(pk=state["id"]).update(seed="1")
    guest.play(state, careless_loss(Position.deal("1", Rules.EASY)))
    table = Table.open(window, guest, state)
    table.control("new").click()
    expect(table.page.locator("#ask")).to_contain_text("counts as lost")
    table.control("confirm").click()
    expect(table.page).not_to_have_url(re.compile(state["id"]))
    Table(table.page)

    other = Table.open(window, site.guest(), state)
    other.page.get_by_role("button", name="Play this deal").click()
    expect(other.page.locator("h1")).to_have_text("Relaxed, easy rules")


def test_after_a_hint_a_tournament_leads_to_its_next_deal(site, window):
    ada = site.player()
    table = Table.open(window, ada, move(ada, enter(ada, tournament_of(ada))))
    take_hint(table)
    table.page.get_by_role("button", name="Next deal").click()
    expect(table.page.locator(".game-note")).to_contain_text("Deal 2 of 2")
    take_hint(Table(table.page))
    expect(table.page.get_by_role("link", name="Standings")).to_be_visible()
    table.page.go_back()
    table.page.reload()
    expect(table.page.locator(".game-note")).to_contain_text("Deal 1 of 2")
    expect(table.page.get_by_role("button", name="Next deal")).to_have_count(0)


def test_a_guest_sees_an_answer_arrive_that_a_hint_has_ended(site, window):
    sender = site.guest()
    state = resign(sender, sender.play(sender.start(WON["seed"]), WON["steps"][:5]))
    own = Table.open(window, sender, state)
    own.control("share").click()
    own.page.get_by_role("link", name=re.compile("your challenge.s page")).click()
    expect(own.page.locator("#answers")).to_contain_text("Nobody has finished")

    page = window(site.guest(), own.page.url)
    page.get_by_role("button", name="Take the challenge").click()
    expect(page.locator("#to-beat")).to_have_text("Score to beat: 1 of 52")
    take_hint(Table(page))
    page.get_by_role("link", name="Compare").click()
    expect(page.locator("#result h2")).to_have_text(re.compile(" wins$"))
    expect(own.page.locator("#answers")).to_contain_text("With help")


def test_back_from_a_challenges_game_offers_to_resume_it(site, window):
    sender = site.guest()
    state = resign(sender, move(sender, sender.start(WON["seed"])))
    page = window(site.guest(), f"/challenges/{state['id']}/")
    page.get_by_role("button", name="Take the challenge").click()
    Table(page).play(WON["steps"][:1])
    page.go_back()
    page.get_by_role("button", name="Resume your game").click()
    Table(page).reaches(1)


def test_trying_a_lost_position_again_and_a_hint_in_it_each_ask_first(site, window):
    line = list(random_line(WON["seed"]))
    assert not is_winnable(line[-1][0])
    guest = site.guest()
    table = Table.open(window, guest, guest.play(guest.start(WON["seed"]), [m for _, m, _ in line]))
    expect(table.page.locator("#graph")).to_be_visible()
    table.control("replay").click()
    table.page.locator("#scrubber").fill(str(len(line) - 1))
    table.control("retry-here").click()
    expect(table.page.locator("#ask")).to_contain_text("This position cannot be won")
    table.control("confirm").click()
    expect(table.page.locator("h1")).to_have_text("Practice")
    take_hint(Table(table.page))


def test_only_those_who_watch_are_taken_into_the_next_game(site, window):
    ada = site.player()
    state = ada.play(ada.start(WON["seed"]), WON["steps"][:3])
    stepped_back = Table.open(window, site.guest(), state)
    watching = Table.open(window, site.guest(), state)
    stepped_back.control("back").click()
    reading = Table.open(window, site.guest(), resign(ada, state))
    for table in (reading, stepped_back):
        table.page.clock.install()
    address = f"/games/{ada.start()['id']}/"
    expect(watching.page).to_have_url(address)
    for table in (reading, stepped_back):
        expect(table.page.locator("#moved-on a:visible")).to_have_attribute("href", address)
        table.page.clock.run_for(5000)
    stepped_back.control("live").click()
    expect(stepped_back.page).to_have_url(address)
    expect(reading.page).to_have_url(f"/games/{state['id']}/")


def test_a_game_that_was_left_or_deleted_is_not_called_live(site, window):
    ada = site.player()
    state = move(ada, ada.start())
    Game.objects.filter(pk=state["id"]).update(moved_at=timezone.now() - timedelta(minutes=6))
    table = Table.open(window, site.guest(), state)
    expect(table.status).to_contain_text("Paused")
    expect(table.control("live")).to_have_text("End")
    move(ada, state)
    expect(table.status).to_contain_text("Placing")
    expect(table.control("live")).to_have_text("Live")
    tv = window(site.guest(), f"/tv/?player={ada.name}")
    expect(tv.locator("#label")).to_have_text("Live")
    delete_account(player=ada.account)
    expect(table.control("live")).to_have_text("End")
    expect(tv.locator("#note")).to_have_text("No player has that name.")
    expect(tv.locator("#label")).to_have_text("Off air")


def test_a_players_tv_says_why_it_shows_no_game(site, window):
    ada = site.player()
    move(ada, ada.start(kind="relaxed"))
    tv = window(site.guest(), f"/tv/?player={ada.name}")
    expect(tv.locator("#note")).to_contain_text("Challenges and tournaments are never on TV")
    move(ada, ada.start(kind="daily"))
    expect(tv.locator("#note")).to_contain_text("Playing the daily deal")
    expect(tv.locator("#open")).to_have_attribute("href", "/daily/")


def test_the_remark_about_a_lag_goes_when_the_connection_is_back(open_game):
    line = SocketRelay(table := open_game())
    table.stop_clock()
    line.held = []
    table.click(5, 6)
    table.page.clock.run_for(1600)
    expect(table.status).to_contain_text("The connection lagged")
    line.cut()
    expect(table.status).to_contain_text("Reconnecting")
    line.held = None
    line.mend()
    table.reaches(1)
    expect(table.status).to_contain_text("The connection lagged")
    table.page.clock.run_for(3600)
    expect(table.status).to_have_text("Place This card goes on any empty cell.")


def test_closing_a_tip_leaves_the_later_ones(open_game):
    table = open_game(**PHONE)
    tip = table.page.locator("#tip")
    table.control("dismiss").click()
    expect(tip).to_be_hidden()
    state = table.player.play(table.opened, WON["steps"][:16])
    expect(tip).to_contain_text("The board is full")
    table.player.play(state, WON["steps"][16:17])
    expect(tip).to_be_hidden()


def test_the_last_clearing_gets_no_tip_about_a_full_board(open_game):
    last_card = next(n for n, step in enumerate(WON["steps"], 1) if not step["after"]["stock"])
    table = open_game(last_card)
    expect(table.control("finish")).to_be_visible()
    expect(table.page.locator("#tip-text")).to_be_empty()
