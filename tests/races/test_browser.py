import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.advisor.jobs import line_of
from game.engine.players import Strength
from game.models import Race
from tests.plays import WON, first_blocked, line_with_lives
from tests.support.lobby import move, resign
from tests.support.programs import wait_for
from tests.support.races import pass_time, race_of, seed_of, skip_countdown, wait_for_race
from tests.support.table import PHONE, SocketRelay, Table, press

A_DAY_AHEAD = "const real = Date.now; Date.now = () => real() + 86_400_000;"


def clicks(moves):
    return [{"cells": move.cells} for move in moves]


def tile(page, visitor):
    return page.locator(".racer").filter(has=page.get_by_text(visitor.name, exact=True))


def cards_on(racer):
    return racer.locator('.cell:not([data-card=""])')


def give_up(table):
    table.control("resign").click()
    table.control("confirm").click()


def connected(page):
    expect(page.locator("#race")).to_have_attribute("data-connection", "open")
    return page


@pytest.mark.both_stacks
def test_three_race_while_a_guest_watches_and_two_go_on_to_a_rematch(site, window):
    ada, bob, cy = (site.player() for _ in range(3))
    adas = window(ada, "/races/")
    bobs = window(bob, "/", **PHONE)
    adas.get_by_role("button", name="Start a race").click()
    expect(adas.locator(".primary:visible")).to_have_text(["Invite a rival"])
    press(connected(adas), "Invite a rival")
    expect(adas.get_by_text("Link copied.")).to_be_visible()
    link = adas.get_by_label("Invite by link").input_value()

    # One finds it on the home page, without a reload, and the other has the link.
    bobs.locator("#open-races li", has_text=ada.name).get_by_role("link", name="Join").click()
    bobs.get_by_role("button", name="Join the race").click()
    cys = window(cy, link, locale="de-DE")
    cys.get_by_role("button", name="Mitspielen").click()
    watching = connected(window(site.guest(), link))
    expect(watching.get_by_role("link", name="Log in to race")).to_be_visible()
    expect(adas.locator("#race-seats")).to_contain_text(cy.name)
    expect(bobs.get_by_role("button", name="Start the race")).to_be_enabled()

    adas.get_by_role("button", name="Start the race").click()
    for page in (adas, bobs, cys, watching):
        # Four windows load at the same moment, which a small machine takes its time over.
        page.locator(".racer .board").first.wait_for(timeout=50_000)
    first, second, third = (Table(page) for page in (adas, bobs, cys))
    seed = Race.objects.get(pk=link.split("/")[-2]).seed
    line = clicks(line_of(seed, Strength.MASTER))
    expect(connected(watching).locator(".racer")).to_have_count(3)
    expect(bobs.locator(".racer")).to_have_count(2)

    first.play(line[:8])
    second.play(line[:5])
    third.play(line[:3])
    for page in (bobs, watching):
        expect(tile(page, ada)).to_contain_text("5 cards ahead")
        expect(cards_on(tile(page, ada))).to_have_count(3)
    give_up(third)
    expect(cards_on(tile(watching, ada))).to_have_count(5)
    expect(tile(adas, cy)).to_contain_text("Given up")

    second.play(line[5:20])
    first.play(line[8:30])
    second.play(line[20:25])
    expect(bobs.get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d"))
    expect(bobs.get_by_role("timer")).to_be_in_viewport()
    give_up(second)
    first.play(line[30:])
    expect(first.verdict).to_have_text("You win!")
    expect(first.change("rating")).to_have_text(re.compile(r"Rating 15\d\d \(\+\d+\)"))
    expect(third.change("rating")).to_have_text(re.compile(r"Wertung 14\d\d \(−\d+\)"))
    expect(second.change("place")).to_have_text("Rank 2 of 3")
    for page in (bobs, watching):
        expect(page.get_by_role("heading", name=f"{ada.name} wins")).to_be_visible()
        expect(page.locator("#result .emblem")).to_be_visible()
    expect(watching.get_by_role("log")).to_contain_text(f"{ada.name} wins")
    rows = watching.locator("#race-results tbody tr")
    expect(rows).to_contain_text([ada.name, bob.name, cy.name])
    expect(rows.first).to_contain_text(re.compile(r"52.*15\d\d \+\d+", re.DOTALL))
    expect(tile(watching, ada)).to_contain_text("Rank 1 · Won!")
    expect(cards_on(tile(watching, ada))).to_have_count(12)

    press(adas, "Rematch")
    bobs.get_by_role("button", name="Join the rematch").click()
    expect(adas.get_by_role("button", name="Start the race")).to_be_enabled()
    watching.get_by_role("link", name="Watch the rematch").click()
    expect(watching.locator("#race-seats a")).to_have_text([ada.name, bob.name])
    cys.goto("/leaderboard/?kind=race")
    expect(cys.locator("tr.own")).to_contain_text(cy.name)


def test_lives_decide_a_race_for_the_slower_racer_and_a_spectator_sees_it(site, window):
    ada, bob = site.player(), site.player()
    hasty, careful = line_with_lives(WON["seed"], 2), WON["steps"]
    blocked = first_blocked(WON["seed"], hasty)
    race_id = ada.post("races").json()["id"]
    bob.post(f"races/{race_id}/join").raise_for_status()
    watching = connected(window(site.guest(), f"/races/{race_id}/"))
    expect(watching.get_by_text("Three lives", exact=True)).to_be_visible()
    adas = window(ada, "/offline/", **PHONE)
    start = {"status": "countdown", "seed": WON["seed"], "starts_at": timezone.now()}
    Race.objects.filter(pk=race_id).update(**start)
    racers = wait_for_race(ada, race_id, "running")["racers"]
    ada.play(ada.get(f"games/{racers[0]['game']}").json(), hasty[:blocked])
    his = bob.play(bob.get(f"games/{racers[1]['game']}").json(), careful[:2])

    # Ada is ahead when she loses her life, so nobody sees that until Bob has turned the card too.
    table = Table(adas, f"/races/{race_id}/")
    table.play(clicks(hasty[blocked : blocked + 2]))
    expect(adas.get_by_role("img", name="2 of 3 lives")).to_be_visible()
    expect(tile(adas, bob).get_by_role("img", name="3 of 3 lives")).to_be_visible()
    hers = tile(watching, ada)
    expect(hers).to_contain_text("cards ahead")
    expect(hers.get_by_role("img", name="3 of 3 lives")).to_be_visible()
    his = bob.play(his, careful[2:-1])
    expect(hers.get_by_role("img", name="2 of 3 lives")).to_be_visible()
    expect(watching.get_by_role("log")).to_contain_text(f"{ada.name} has lost a life.")

    won = ada.play(ada.get(f"games/{racers[0]['game']}").json(), hasty[blocked + 2 :])
    assert bob.play(his, careful[-1:])["result"]["time_ms"] > won["result"]["time_ms"]
    expect(table.verdict).to_have_text(f"{bob.name} wins")
    press(adas, "Rank 2 of 2", "link")
    for page in (adas, watching):
        rows = page.locator("#race-results tbody tr")
        expect(rows).to_contain_text([bob.name, ada.name])
        expect(rows.first.get_by_role("img", name="3 of 3 lives")).to_be_visible()
        expect(rows.last.get_by_role("img", name="2 of 3 lives")).to_be_visible()
    expect(tile(watching, bob)).to_contain_text("Rank 1 · Won!")
    expect(hers).to_contain_text("Rank 2 · Won!")


def test_a_spectator_sees_the_slowest_racer_blocked_and_paying_a_life(site, window):
    ada, bob = site.player(), site.player()
    line = line_with_lives(WON["seed"], 2)
    blocked = first_blocked(WON["seed"], line)
    race_id = ada.post("races").json()["id"]
    bob.post(f"races/{race_id}/join").raise_for_status()
    start = {"status": "countdown", "seed": WON["seed"], "starts_at": timezone.now()}
    Race.objects.filter(pk=race_id).update(**start)
    racers = wait_for_race(ada, race_id, "running")["racers"]
    own, his = (
        who.get(f"games/{it['game']}").json() for who, it in zip((ada, bob), racers, strict=True)
    )
    bob.play(his, WON["steps"])
    own = ada.play(own, line[:blocked])

    watching = connected(window(site.guest(), f"/races/{race_id}/"))
    hers = tile(watching, ada)
    expect(hers).to_contain_text("Blocked")
    expect(hers.locator(".is-costly")).to_have_count(len(own["legal"]))
    own = ada.play(own, line[blocked : blocked + 1])
    expect(hers).to_contain_text("Life lost")
    ada.play(own, line[blocked + 1 :])

    watching.get_by_role("button", name="Play this deal").click()
    expect(watching.get_by_role("heading", name="Practice")).to_be_visible()
    expect(watching.get_by_role("img", name="3 of 3 lives")).to_be_visible()


def test_the_countdown_goes_by_the_servers_clock_and_leads_to_the_race(site, window):
    ada, bob = site.player(), site.player()
    race_id = ada.post("races").json()["id"]
    bob.post(f"races/{race_id}/join").raise_for_status()
    page = window(ada, "/rules/")
    page.add_init_script(A_DAY_AHEAD)
    page.goto(f"/races/{race_id}/")
    count = connected(page).locator("#count")
    # The real three seconds could be over before a slow machine has looked.
    starts_at = timezone.now() + timedelta(seconds=90)
    Race.objects.filter(pk=race_id).update(
        status="countdown", seed=WON["seed"], starts_at=starts_at
    )

    expect(count).to_have_text(re.compile(r"^\d\d$"))
    first = int(count.inner_text())
    expect(count).not_to_have_text(str(first))
    assert int(count.inner_text()) < first <= 90
    skip_countdown(race_id)
    expect(page.get_by_role("button", name="Give up")).to_be_visible()


def test_racing_the_advisor_on_a_device_whose_clock_is_a_day_ahead(site, window):
    page = window(site.player(), "/races/", **PHONE)
    page.add_init_script(A_DAY_AHEAD)
    page.get_by_text("Choose the rules").press("Enter")
    page.get_by_role("radio", name="Classic rules").check()
    page.get_by_text("Race the advisor").press("Enter")
    page.get_by_role("button", name="Steady").click()
    table, advisor = Table(page), page.locator(".racer")
    expect(advisor).to_contain_text(re.compile(r"Advisor \(Steady\)\s+Bot"))
    expect(advisor).to_contain_text(re.compile(r"\d cards? ahead"))
    give_up(table)
    expect(table.verdict).to_have_text("Advisor (Steady) wins")
    expect(table.change("rating")).to_have_count(0)
    expect(page.get_by_role("img", name="of 3 lives")).to_have_count(0)


def test_a_racer_is_warned_before_the_idle_minute_is_up(site, window):
    ada = site.player()
    race, *_ = race_of(ada, site.player())
    page = window(ada, "/rules/")
    page.clock.install()
    pass_time(race["id"], seconds=10)
    page.goto(f"/races/{race['id']}/")
    table = Table(page)
    page.clock.fast_forward(31_000)
    expect(table.spoken).to_contain_text("Move within 20 seconds")


def test_a_racer_with_a_result_sees_their_own_board_whole_among_the_others(site, window):
    ada, bob = site.player(), site.player()
    race, leading, trailing = race_of(ada, bob)
    line = line_of(seed_of(race), Strength.MASTER)
    ada.play(leading, line[:6])
    table = Table(page := window(ada, f"/races/{race['id']}/"))
    give_up(table)
    page.get_by_role("link", name="All boards").click()
    connected(page)
    bob.play(trailing, line[:2])
    expect(cards_on(tile(page, bob))).to_have_count(2)
    expect(cards_on(tile(page, ada))).to_have_count(6)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"9:\d\d"))


def test_a_race_calls_its_players_from_other_pages_and_lets_a_busy_one_choose(site, window):
    ada, bob, cy = (site.player() for _ in range(3))
    race = ada.post("races").json()
    for rival in (bob, cy):
        rival.post(f"races/{race['id']}/join").raise_for_status()
    reading, typing = window(bob, "/offline/"), window(cy, "/offline/")
    for page, path in [(reading, "/rules/"), (typing, "/players/")]:
        with page.expect_websocket(lambda socket: "/races/" in socket.url):
            page.goto(path)
    typing.get_by_role("searchbox").fill("half a na")

    ada.post(f"races/{race['id']}/start").raise_for_status()

    expect(typing.get_by_text("Your race has started.")).to_be_visible()
    expect(typing.get_by_role("searchbox")).to_have_value("half a na")
    typing.get_by_role("link", name="To the race").click()
    for page in (reading, typing):
        expect(page.get_by_role("button", name="Give up")).to_be_visible()


def test_after_a_hint_a_racer_finds_the_places_again_and_a_first_place_is_no_loss(site, window):
    ada, bob = site.player(), site.player()
    race, leading, _ = race_of(ada, bob)
    ada.play(leading, line_of(seed_of(race), Strength.MASTER)[:25])
    first = Table(window(ada, f"/races/{race['id']}/"))
    second = Table(window(bob, f"/races/{race['id']}/", **PHONE))
    second.control("hint").click()
    second.control("confirm").click()
    give_up(first)

    expect(first.verdict).to_have_text("You win!")
    expect(second.status).to_have_text(f"{ada.name} wins")
    second.page.get_by_role("link", name="Results").click()
    expect(second.page.get_by_role("button", name="Rematch")).to_be_visible()


def test_a_rivals_news_that_overtakes_ones_own_ending_does_not_hide_the_place(site, window):
    ada, bob, cy = (site.player() for _ in range(3))
    race, adas, bobs, cys = race_of(ada, bob, cy)
    ada.play(adas, line_of(seed_of(race), Strength.MASTER)[:25])
    table = Table(window(ada, f"/races/{race['id']}/"))
    relay = SocketRelay(table)
    table.stop_clock()
    relay.held = []
    give_up(table)
    relay.until(lambda: relay.actions)
    resign(bob, bobs)
    expect(table.status).to_contain_text(f"{bob.name} has finished")

    relay.release()
    resign(cy, cys)

    expect(table.verdict).to_have_text("You win!")


def test_a_late_answer_from_before_the_races_end_adds_no_rank_to_the_result(site, window):
    ada, bob = site.player(), site.player()
    _, own, rivals = race_of(ada, bob)
    own, rivals, held = move(ada, own), move(bob, rivals), []
    page = (table := Table.open(window, ada, own)).page
    page.route("**/standing", lambda route: held.append(route), times=1)
    resign(ada, own)
    wait_for(lambda: page.wait_for_timeout(20) or held)
    with page.expect_request("**/changes"):
        resign(bob, rivals)
    with page.expect_request_finished(lambda request: request.url.endswith("/standing")):
        held[0].continue_()
    # By the end of another request, the page has dealt with that answer.
    page.evaluate("fetch('/stamp/').then((answer) => answer.text())")
    expect(table.change("rating")).to_be_visible()
    expect(table.change("rank")).to_have_count(0)


def test_a_rematch_that_is_withdrawn_is_off_for_its_rival_and_its_spectator(site, window):
    ada, bob = site.player(), site.player()
    race, hers, _ = race_of(ada, bob)
    table = Table(window(bob, f"/races/{race['id']}/"))
    ada.post(f"games/{hers['id']}/actions", {"type": "resign", "version": 0})
    give_up(table)
    results = table.result
    expect(table.verdict).to_have_text("No winner")
    rematch = ada.post(f"races/{race['id']}/rematch").json()["id"]
    expect(results.get_by_role("button", name="Join the rematch")).to_be_visible()
    watching = connected(window(site.guest(), f"/races/{rematch}/"))

    ada.post(f"races/{rematch}/leave")
    expect(results.get_by_role("button", name="Rematch", exact=True)).to_be_visible()
    expect(results).not_to_contain_text("on offer")
    expect(watching.get_by_role("heading", name="This race was called off")).to_be_visible()
    watching.get_by_role("link", name="Back to the results").click()
    expect(watching.locator("#race-results tbody tr")).to_have_count(2)


def test_equal_results_are_a_tie_that_names_both(site, window):
    ada, bob = site.player(), site.player()
    race, *states = race_of(ada, bob)
    moves = line_of(seed_of(race), Strength.MASTER)[:2]
    table = Table(window(ada, f"/races/{race['id']}/"))
    for visitor, state in zip((ada, bob), states, strict=True):
        resign(visitor, visitor.play(state, moves))
    expect(table.verdict).to_have_text(f"{ada.name} and {bob.name} tie")
    expect(table.result.locator(".emblem")).to_have_count(2)
    press(table.page, "Rank 1 of 2", "link")
    expect(table.verdict).to_have_text("A tie")
    expect(table.result).to_contain_text(f"{ada.name}, {bob.name}")
