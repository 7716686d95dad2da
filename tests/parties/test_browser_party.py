"""A party on its players' phones, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from game.models import Party
from tests.support.axe import violations
from tests.support.lobby import clear_open_table
from tests.support.misfits import GERMAN_TOUCH, misfits, resize
from tests.support.parties import (
    careless,
    do,
    emblems_in,
    game_of,
    host_party,
    join,
    pin_deal,
    pin_results,
    play_turn,
    read,
    running_party,
)
from tests.support.phones import Phone
from tests.support.programs import MissingProgram
from tests.support.table import PHONE, SocketRelay

WIDE = "W" * 24


def skip_to_the_end_of_the_deal(host, party, *screens):
    """The `screens` show each turn before it is skipped, so that no slow page falls behind."""
    while (now := do(host, party, "skip"))["phase"] in ("placing", "clearing"):
        for screen in screens:
            expect(screen).to_have_attribute("data-turn", str(now["turn"]))


def test_a_wall_and_three_phones_play_to_the_podium_and_again(site, window):
    wall = window(site.guest(), "/join/")
    wall.get_by_role("button", name="Host a party").click()
    code = wall.locator(".wall-code").filter(has_text=re.compile(r"\w{3} \w{3}")).inner_text()
    host = site.guest()
    for cookie in wall.context.cookies():
        host.http.cookies.set(cookie["name"], cookie["value"], "127.0.0.1")
    party = do(host, {"id": wall.url.split("/")[4]}, "options", deals=1, seconds=30)

    page = window(site.guest(), "/join/", **PHONE)
    page.get_by_label("Code").fill(code.lower())
    page.get_by_label("Your name").fill("Anna Lena")
    page.get_by_role("button", name="Join", exact=True).tap()
    anna = Phone(page)
    ben, cem = (Phone.joining(window, site.guest(), party, name) for name in ("Ben", "Cem"))
    phones = {anna: anna.tap, ben: ben.tap, cem: cem.type}
    expect(wall.locator(".wall-names li")).to_have_count(3)
    expect(anna.page.locator("#welcome")).to_contain_text("You’re in! 3 players are here.")

    wall.locator('[data-action="start"]').press("Enter")
    anna.shows("turn")
    card = read(host, party)["card"]
    for shown in (wall.locator(".wall-card"), anna.stock, ben.stock, cem.stock):
        expect(shown).to_have_attribute("data-card", card)
    expect(cem.spoken).to_contain_text("Next card: ")
    anna.play_turn(party, anna.tap)
    expect(anna.status).to_have_text("Placed Waiting for 2 more.")
    expect(ben.meter("moved")).to_have_text("1/3")
    anna.tap(anna.board().index(None))
    for phone in (ben, cem):
        phone.play_turn(party, phones[phone])
    expect(anna.party).to_have_attribute("data-turn", "2")

    board = ben.board()
    ben.page.reload()
    expect(ben.cell(board.index(card))).to_have_attribute("data-card", card)
    for turn in ("2", "3"):
        for phone, press in phones.items():
            expect(phone.party).to_have_attribute("data-turn", turn)
            phone.play_turn(party, press)
    # Anna's tap during the wait has placed nothing.
    assert [16 - phone.board().count(None) for phone in phones] == [3, 3, 3]
    assert [row["missed"] for row in read(host, party)["rows"]] == [0, 0, 0]

    skip_to_the_end_of_the_deal(host, party, wall.locator(".wall"), *(it.party for it in phones))
    rows = read(host, party)["rows"]
    for page in (wall, anna.page, ben.page, cem.page):
        expect(page.locator('.podium [data-rank="1"]')).to_contain_text(rows[0]["name"])
    last = {"Anna-Lena": anna, "Ben": ben, "Cem": cem}[rows[2]["name"]]
    place = f"Rank {rows[2]['rank']}, with {rows[2]['score']} point"
    expect(last.page.get_by_role("region", name="Result")).to_contain_text(place)

    wall.locator('[data-action="again"]').press("Enter")
    for phone in phones:
        phone.shows("lesson")
        expect(phone.page).to_have_url(re.compile(read(host, party)["next"]))
        # The skipped turns have left them all away, until they touch their screens.
        with phone.page.expect_response("**/back"):
            phone.tap(0)
    # By its role, it is found only once the wall has gone on too.
    wall.get_by_role("button", name="Start the party").press("Enter")
    cem.shows("turn")
    cem.play_turn(read(host, {"id": read(host, party)["next"]}), cem.type)
    expect(anna.meter("moved")).to_have_text("1/3")


@pytest.mark.parametrize("wrong", ["code", "name"])
def test_back_leads_to_the_seat_after_a_refusal(site, window, wrong):
    party = host_party(site.guest())
    page = window(site.guest(), "/join/", **PHONE)
    typed = {"code": party["code"], "name": "Anna"}
    for name, text in (typed | {wrong: "?"}).items():
        page.locator(f"#{name}").fill(text)
    page.keyboard.press("Enter")
    page.locator(f"#{wrong}[aria-invalid]").fill(typed[wrong])
    page.keyboard.press("Enter")
    Phone(page)
    with page.expect_navigation(url=f"**/parties/{party['id']}/"):
        page.evaluate("() => void setTimeout(() => history.back())")
    expect(page.locator("#own-name")).to_have_text("Anna")


def test_a_player_is_in_before_the_scripts_come_and_all_are_asked_for_at_once(site, window):
    ada = site.guest()
    join(ada, party := host_party(site.guest()), "Ada")
    address = f"/parties/{party['id']}/"
    page = window(ada, address, java_script_enabled=False)
    expect(page.get_by_text("You’re in!")).to_be_visible()
    expect(page.get_by_role("heading", name="Ada")).to_be_visible()

    page = Phone.at(window, ada, party).page
    loaded = page.evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
    named = page.locator("script[src], [rel=modulepreload]").evaluate_all(
        "(all) => all.map((it) => it.src ?? it.href)"
    )
    scripts = {url for url in loaded if re.search("/js/(parties|play)/", url)}
    assert len(scripts) > 20
    assert scripts <= set(named)


def test_the_host_ends_a_party_and_its_results_outlast_again(site, window):
    host, ada = site.guest(), site.guest()
    party = running_party(host, ada, deals=3)
    address = f"/parties/{party['id']}/"
    wall, phone = window(host, f"{address}wall/"), Phone.at(window, ada, party)
    phone.ready(game_of(ada, party))
    wall.get_by_role("button", name="Options").click()
    end, question = wall.get_by_role("button", name="End the party"), wall.locator("#host-end")
    end.click()
    question.get_by_role("button", name="Cancel").click()
    assert read(host, party)["status"] == "running"
    end.click()
    assert violations(wall) == []
    end.last.click()
    for page in (wall, phone.page):
        expect(page.locator(".podium")).to_contain_text("Player-1")
    expect(wall.locator(".wall-review h2")).to_have_text("No moves to look at")
    expect(phone.status).not_to_contain_text("You’re out")

    wall.get_by_role("button", name="Play again").click()
    phone.shows("lesson")
    following = f"{site.url}/parties/{read(host, party)['next']}/"
    phone.page.goto(address)
    expect(phone.page).to_have_url(following)

    last_results = wall.get_by_role("link", name="The last results")
    last_results.click()
    phone.page.goto(f"{address}?results")
    for page in (wall, phone.page):
        expect(page.locator(".podium")).to_contain_text("Player-1")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the results").click()
        assert download.value.suggested_filename == f"party-{party['id']}.csv"
        expect(page.locator(".podium")).to_be_visible()
        page.get_by_role("link", name="To the next party").click()
    expect(phone.page).to_have_url(following)
    expect(last_results).to_be_visible()


def test_the_result_card_names_the_winner_and_shares_a_link_to_the_results(site, window):
    host, ada, bob = site.guest(), site.guest(), site.guest()
    party = running_party(host, ada, bob)
    do(host, party, "end")
    pin_results(party, [(40, 2, 0, 0), (31, 0, 0, 0)])
    winner, loser = (Phone.at(window, who, party) for who in (ada, bob))
    expect(winner.page.locator(".result-verdict")).to_have_text("You win!")
    card = loser.page.get_by_role("region", name="Result")
    expect(card.get_by_role("heading")).to_have_text("\u2068Player-1\u2069 wins")
    expect(loser.spoken).to_contain_text("Rank 2, with 31 points")
    expect(loser.page.locator(".primary").filter(visible=True)).to_have_text(["Look at your game"])
    assert loser.page.evaluate("document.documentElement.scrollHeight - innerHeight") == 0

    card.get_by_role("button", name="Share").tap()
    expect(card.get_by_role("status")).not_to_be_empty()
    link = card.locator("input").input_value()
    assert link == f"{site.url}/parties/{party['id']}/?results"
    pin_results(party, [(40, 2, 0, 0)] * 2)
    do(host, party, "again")
    expect(window(site.guest(), link).locator(".result-verdict")).to_have_text("A tie")


def test_a_player_has_one_emblem_on_wall_and_phone_and_chooses_a_felt(site, window):
    host, ada = site.guest(), site.guest()
    join(ada, party := host_party(host), "Zoé")
    wall, phone = window(host, f"/parties/{party['id']}/wall/"), Phone.at(window, ada, party)
    expect(wall.locator(".wall-names li")).to_have_count(1)
    [drawn] = emblems_in(wall.locator(".wall-names"))
    unscripted = window(ada, phone.page.url, java_script_enabled=False)
    for page in (phone.page, unscripted):
        assert emblems_in(page.locator("#own-name")) == [drawn]

    green = phone.root.evaluate("game => getComputedStyle(game).backgroundColor")
    phone.control("settings").press("Enter")
    phone.page.get_by_role("radio", name="Wine").tap()
    phone.page.get_by_role("radio", name="Violet").tap()
    phone.page.reload()
    expect(phone.root).not_to_have_css("background-color", green)
    expect(phone.page.locator("html")).to_have_attribute("data-back", "violet")


def test_the_lesson_teaches_each_rule_and_gives_way_to_the_game(site, window):
    host = site.guest()
    party = host_party(host)
    phone = Phone.joining(window, site.guest(), party, "Anna")
    lesson = phone.page.locator("#lesson")
    phone.cell(5).tap()
    expect(phone.status).to_have_text("Kings go only in the corners.")
    for words, cell in [("A king", 15), ("Queens", 1), ("A number card", 4)]:
        expect(lesson).to_contain_text(words)
        phone.cell(cell).tap()
    expect(lesson).to_contain_text("what makes ten")
    for card in ("7D", "3C", "TH"):
        phone.page.locator(f'[data-cell][data-card="{card}"]').tap()
    expect(phone.status).to_contain_text("Blocked")
    assert phone.painted().marked("costly") == [0, 3, 12]
    phone.cell(0).tap()
    expect(phone.lives).to_have_attribute("aria-label", "2 of 3 lives")
    phone.cell(4).tap()
    expect(lesson).to_contain_text("That is all")

    phone.control("help").press("Enter")
    card = do(host, party, "start")["card"]
    expect(phone.page.locator("#help")).to_be_hidden()
    expect(phone.page.locator("#tip")).to_contain_text("Everyone has this card")
    expect(phone.stock).to_have_attribute("data-card", card)
    expect(phone.lives).to_have_attribute("aria-label", "3 of 3 lives")
    assert phone.board() == [None] * 16


def test_a_player_is_told_of_a_late_move_a_missed_turn_and_a_pause_and_comes_back(site, window):
    host, ada, bob = site.guest(), site.guest(), site.guest()
    party = running_party(host, ada, bob)
    phone = Phone.at(window, ada, party)
    relay, missed = SocketRelay(phone), phone.page.locator("#missed")
    state = game_of(ada, party)
    phone.ready(state)
    relay.down = True
    phone.tap(state["legal"][0][0])
    relay.until(lambda: relay.actions)
    do(host, party, "skip")
    expect(missed).to_contain_text("Your move came too late")
    relay.down = False
    phone.ready(game_of(ada, party))
    assert phone.board() == game_of(ada, party)["board"]
    assert game_of(ada, party)["version"] == 1

    do(host, party, "skip")
    expect(missed).to_have_text("Time ran out, so the last card was placed for you.")
    do(host, party, "skip")
    expect(phone.status).to_contain_text("Still there?")
    phone.meter("score").tap()
    relay.until(lambda: read(ada, party)["me"]["status"] == "playing")
    expect(phone.status).not_to_contain_text("Still there?")

    # A phone that comes back needs no touch.
    phone.page.goto("about:blank")
    while read(ada, party)["me"]["status"] != "away":
        do(host, party, "skip")
    phone.page.goto(f"/parties/{party['id']}/")
    relay.until(lambda: read(ada, party)["me"]["status"] == "playing")
    do(host, party, "pause")
    expect(phone.status).to_contain_text("Paused")
    expect(phone.spoken).to_contain_text("The host has stopped the clock")


def test_a_clearing_is_one_turn_and_whoever_is_out_watches(site, window):
    host, ada, bob = site.guest(), site.guest(), site.guest()
    party = pin_deal(running_party(host, ada, bob, deals=2))

    def play_until(condition):
        while not condition(now := read(ada, party)):
            assert now["phase"] != "break"
            play_turn(ada, party, careless)
            play_turn(bob, party)

    play_until(lambda now: now["phase"] == "clearing")
    phone = Phone.at(window, ada, party)
    expect(phone.page.locator("#tip")).to_contain_text("The board is full!")
    phone.play_turn(party, phone.tap, careless)
    expect(phone.status).to_have_text("Cleared Waiting for 1 more.")
    play_until(lambda now: now["me"]["status"] == "out")
    expect(phone.headline).to_have_text("You’re out")
    expect(phone.page.locator("#subline")).to_have_text("You are back in for the next deal.")
    expect(phone.page.locator("#leader figcaption")).to_contain_text("Player-2")
    expect(phone.page.locator("#standings .own")).to_contain_text("Player-1")


def test_a_screen_reader_is_warned_of_the_time_once(site, window):
    host, ada = site.guest(), site.guest()
    party = running_party(host, ada)
    phone = Phone.at(window, ada, party)
    phone.page.clock.install()
    phone.page.reload()
    phone.ready(game_of(ada, party))
    phone.page.clock.run_for(29_000)
    expect(phone.spoken.get_by_text(re.compile(r"seconds? left"))).to_have_count(1)


def test_watching_joining_late_leaving_and_being_removed(site, window):
    host, ada = site.guest(), site.guest()
    party = running_party(host, ada, deals=2)
    play_turn(ada, party)
    phone = Phone.at(window, site.guest(), party)
    expect(phone.headline).to_have_text("You are watching")
    expect(phone.page.locator("#leader-board .piece")).to_have_count(1)
    phone.page.get_by_role("link", name="Join", exact=True).press("Enter")
    phone.page.get_by_label("Your name").fill("Late")
    phone.page.keyboard.press("Enter")
    expect(phone.page.locator("#subline")).to_have_text("You play from the next deal.")
    phone.control("practise").press("Enter")
    phone.shows("lesson")

    do(ada, party, "leave")
    skip_to_the_end_of_the_deal(host, party)
    expect(phone.page.locator("#subline")).to_contain_text("Deal 1 of 2 is over.")
    do(host, party, "skip")
    phone.shows("turn")
    phone.control("leave").press("Enter")
    expect(phone.page.get_by_role("alertdialog")).to_contain_text("Your game ends here")
    phone.control("confirm").press("Enter")
    expect(phone.headline).to_have_text("You have left the party")

    do(host, party, f"seats/{phone.ask('parties/' + party['id'])['me']['seat']}/remove")
    expect(phone.page.locator("#subline")).to_have_text("The host has removed you.")
    expect(phone.page.locator("#take-seat")).to_be_hidden()


def test_a_page_says_that_its_party_is_gone(site, window):
    party = host_party(site.guest())
    phone = Phone.joining(window, site.guest(), party, "Anna")
    Party.objects.filter(pk=party["id"]).delete()
    expect(phone.headline).to_have_text("This party is gone")


def test_one_tap_takes_a_seat_at_the_open_table(site, window):
    clear_open_table()
    page = window(site.guest(), "/", **PHONE)
    page.get_by_role("button", name="Take a seat").tap()
    phone = Phone(page)
    expect(phone.control("leave")).to_be_visible()
    expect(phone.page.locator("#own-name")).to_have_text(phone.ask("parties/open")["me"]["name"])
    phone.control("leave").press("Enter")
    phone.control("confirm").press("Enter")
    page.get_by_role("button", name="Play the next deal").tap()
    expect(phone.control("leave")).to_be_visible()


def test_where_sockets_are_blocked_a_turn_is_played_by_requests(site, window):
    host, ada = site.guest(), site.guest()
    party = running_party(host, ada)
    phone = Phone.at(window, ada, party)
    phone.page.route_web_socket(re.compile("/ws/"), lambda socket: socket.close(code=1001))
    phone.page.reload()
    expect(phone.status).to_contain_text("This network blocks live connections")
    phone.play_turn(party, phone.tap)
    expect(phone.party).to_have_attribute("data-turn", "2")
    expect(phone.stock).to_have_attribute("data-card", read(ada, party)["card"])


def test_the_wake_lock_is_taken_again_on_return_and_ends_with_the_seat(site, window):
    host, ada = site.guest(), site.guest()
    seat = join(ada, party := host_party(host), "Ada")["me"]["seat"]
    phone = Phone.at(window, ada, party)
    phone.page.context.grant_permissions(["screen-wake-lock"])
    phone.page.add_init_script(
        """const request = WakeLock.prototype.request;
        window.locks = [];
        WakeLock.prototype.request = function () {
          return request.call(this).then((lock) => (locks.push(lock), lock));
        };"""
    )
    phone.page.reload()
    phone.page.wait_for_function("() => locks.length === 1")
    # A browser does this when the page is hidden.
    phone.page.evaluate("locks[0].release()")
    phone.page.dispatch_event("body", "visibilitychange")
    phone.page.wait_for_function("() => locks.length === 2 && !locks[1].released")
    do(host, party, f"seats/{seat}/remove")
    phone.page.wait_for_function("() => locks[1].released")


def test_over_plain_http_a_turn_is_played_and_a_video_keeps_the_screen_on(site, window):
    host = site.guest()
    party = host_party(host)
    # This address also leads to the loopback, but gives no secure context.
    address = f"{site.url.replace('127.0.0.1', '0.0.0.0')}/join/{party['code']}/"
    page = window(site.guest(), address, **PHONE)
    page.locator("#name").fill("Anna")
    page.keyboard.press("Enter")
    phone = Phone(page)
    assert not page.evaluate("isSecureContext || 'wakeLock' in navigator")
    do(host, party, "start")
    page.locator('[data-stage="turn"] .is-legal').first.tap()
    expect(phone.party).to_have_attribute("data-turn", "2")
    if not page.evaluate("awake.canPlayType('video/mp4; codecs=avc1.42E01E')"):
        raise MissingProgram("This Chromium plays no H.264: apt-get install chromium")
    page.wait_for_function("() => awake.currentTime > 0 && !awake.paused && !awake.muted")


def test_each_stage_fits_and_is_accessible(site, window):
    host, found = site.guest(), []
    party = host_party(host)
    join(site.guest(), party, WIDE)

    def check(name, page):
        faults = [*misfits(page, [WIDE[:-1]]), *violations(page)]
        found.extend(f"{name}: {fault}" for fault in faults)

    page = window(host, "/join/", **GERMAN_TOUCH)
    page.locator("#code").fill(party["code"])
    page.locator("#name").fill(WIDE)
    page.keyboard.press("Enter")
    expect(page.locator("[form=suggested]")).to_be_visible()
    check("a refused name", page)
    page.locator("[form=suggested]").press("Enter")
    phone = Phone(page)
    expect(page.locator(".game.is-playable:not(.is-pausing)")).to_be_attached()
    check("the lesson", page)
    page.get_by_role("button", name="QR-Code").press("Enter")
    expect(page.locator("#invite")).to_contain_text(party["code"][:3])
    check("the invitation", page)
    page.keyboard.press("Escape")
    phone.control("help").press("Enter")
    check("the rules", page)
    page.keyboard.press("Escape")

    do(host, party, "start")
    do(host, party, "pause")
    phone.ready(game_of(host, party))
    expect(page.locator("#tip")).to_be_visible()
    check("a turn", page)
    for screen in [(360, 640, 16), (640, 360, 16)]:
        resize(page, screen)
        assert phone.root.evaluate("game => game.scrollHeight - game.clientHeight") == 0, screen
    visitor = Phone(window(site.guest(), f"/parties/{party['id']}/", **GERMAN_TOUCH))
    check("watching", visitor.page)
    visitor.page.close()

    page.goto("about:blank")
    do(host, party, "resume")
    skip_to_the_end_of_the_deal(host, party)
    for name, own in [("a tie-break", (40, 0, 9, 0)), ("a shared win", (40, 1, 9, 0))]:
        pin_results(party, [(40, 1, 9, 0), own])
        page.goto(f"/parties/{party['id']}/")
        expect(page.locator(".podium")).to_be_visible()
        check(name, page)
    assert not found, "\n".join(found)
