"""The wall in a browser: the host's controls, what a room sees, and that all of it fits."""

import signal

import pytest
from playwright.sync_api import expect

from game.models import Party
from game.parties.dealing import deal_next
from game.parties.reach import Obstacle
from tests.support.axe import violations
from tests.support.lobby import clear_open_table
from tests.support.misfits import GERMAN_TOUCH, SCREENS, misfits, resize
from tests.support.parties import (
    best,
    careless,
    do,
    done,
    emblems_in,
    host_party,
    join,
    pin_deal,
    pin_results,
    play_deal,
    play_turn,
    read,
    running_party,
)

PROJECTORS = [(1920, 1080, 16), (1280, 720, 16), (1024, 768, 16)]
PHONES = [screen for screen in SCREENS if screen[0] < 1000]
#: The first places that take most room, as `pin_results` takes them.
CLOSE_RESULTS = [(52, 3, 0, 0), (52, 2, 0, 0), *[(52, 2, 40, 0)] * 4]
SHARED_WIN = [(52, 3, 0, 0)] * 4


def open_wall(window, visitor, party, **options):
    page = window(visitor, f"/parties/{party['id']}/wall/", **options)
    expect(page.locator(".wall[data-deal]")).to_be_visible()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).filter(visible=True).last.click()


def expect_turn(page, turn):
    expect(page.locator(".wall")).to_have_attribute("data-turn", str(turn))


def expect_view(page, view):
    expect(page.locator(".wall")).to_have_attribute("data-view", view)


def misfits_once_fitted(page, chosen, screen):
    """The wall fits its lists in the frames after a change of size."""
    resize(page, screen)
    page.evaluate("async () => { for (const _ of '123') await new Promise(requestAnimationFrame) }")
    return misfits(page, chosen, [screen])


def misfits_on_projectors(page, chosen):
    """Nobody touches or scrolls a projector."""
    found = []
    for screen in PROJECTORS:
        found += [
            each for each in misfits_once_fitted(page, chosen, screen) if "small:" not in each
        ]
        for part in ("html", ".wall"):
            if page.locator(part).evaluate("part => part.scrollHeight > part.clientHeight"):
                found.append(f"{screen}: {part} scrolls")
    return found


def test_a_host_prepares_the_room(site, window):
    host, ada, bob = site.guest(), site.guest(), site.guest()
    party = host_party(host)
    page = open_wall(window, host, party)
    names = page.locator(".wall-names li")
    expect(page.locator(f"[data-obstacle={Obstacle.LOOPBACK_ONLY}]")).to_be_visible()
    expect(page.get_by_role("button", name="Start the party")).to_be_disabled()
    join(ada, party, "Ada")
    join(bob, party, "Bob")
    expect(names).to_have_text(["Ada", "Bob"])

    press(page, "Ada")
    page.get_by_label("New name").fill("bob")
    press(page, "Rename")
    expect(page.locator("#host-seat [role=alert]")).to_contain_text("has that name")
    assert violations(page) == []
    page.get_by_label("New name").fill("Pam-Smith")
    page.keyboard.press("Enter")
    expect(names).to_have_text(["Pam-Smith", "Bob"])

    press(page, "Options")
    press(page.locator(".host-players"), "Bob")
    press(page, "Remove from the party")
    expect(page.locator(".host-players li")).to_have_text(["Pam-Smith"])
    assert read(bob, party)["removed"]

    page.get_by_label("Deals").select_option("4")
    expect(page.get_by_label("Deals").locator("option")).to_have_text(list(map(str, Party.DEALS)))
    seconds = page.get_by_label("Seconds for a card")
    expect(seconds.locator("option")).to_have_text(list(map(str, Party.SECONDS)))
    page.route("**/options", lambda route: route.abort(), times=1)
    seconds.select_option("10")
    expect(page.locator("#host-options [role=alert]")).to_contain_text("could not be reached")
    expect(seconds).to_have_value("30")
    seconds.select_option("20")
    page.get_by_label("Let new players join").uncheck()
    expect(page.locator(".wall-arrivals h2")).to_contain_text("Closed to new players")

    given_names = page.get_by_label("Give out names")
    given_names.click()
    press(page, "Cancel")
    expect(given_names).not_to_be_checked()
    assert read(ada, party)["me"]["name"] == "Pam-Smith"
    given_names.click()
    press(page, "Replace the names")
    expect(names).not_to_have_text(["Pam-Smith"])
    expect(given_names).to_be_checked()
    assert violations(page) == []
    assert (read(host, party)["deals"], read(host, party)["seconds"]) == (4, 20)


def test_a_host_runs_the_turns_and_another_device_only_watches(site, window):
    host, ada, bob = site.guest(), site.guest(), site.guest()
    party = host_party(host)
    join(ada, party, "Ada")
    join(bob, party, "Bob")
    page, other = open_wall(window, host, party), open_wall(window, site.guest(), party)
    expect(other.locator("#host-controls")).to_be_hidden()
    expect(other.locator(".wall-names button")).to_have_count(0)
    assert violations(other) == []

    press(page, "Start the party")
    expect_turn(page, 1)
    card = read(host, party)["card"]
    expect(page.locator(".wall-card")).to_have_attribute("data-card", card)
    cell = play_turn(ada, party)["board"].index(card)
    expect(page.locator(".wall-moved")).to_have_text("1/2 has moved")
    expect(page.locator(".wall-awaited")).to_have_text("Waiting for \u2068Bob\u2069")
    expect(page.locator(f".board [data-card='{card}']")).to_have_count(0)

    other.keyboard.press("s")
    page.keyboard.press("p")
    expect(other.locator(".wall-awaited")).to_have_text("Paused")
    page.reload()
    expect_turn(page, 1)
    press(page, "Go on")
    expect(other.get_by_role("timer").filter(visible=True)).not_to_be_empty()

    page.keyboard.press("s")
    expect_turn(other, 2)
    adas = other.locator(".wall-turn [data-seat]", has_text="Ada").locator(".cell").nth(cell)
    expect(adas).to_have_attribute("data-card", card)
    expect(adas).to_contain_class("is-marked")
    # The button ends the turn that its own page shows.
    expect_turn(page, 2)
    page.get_by_role("button", name="End the turn").dblclick(delay=100)
    expect_turn(page, 3)
    assert violations(page) == []
    assert read(host, party)["turn"] == 3


def test_the_room_sees_what_decided_a_deal_and_goes_on_with_sound_and_full_screen(site, window):
    host, ada, bob = site.guest(), site.guest(), site.guest()
    party = pin_deal(running_party(host, ada, bob))
    players = {ada: best, bob: careless}
    page = open_wall(window, host, party, reduced_motion="reduce")
    sound = page.get_by_role("button", name="Sound")
    expect(sound).to_have_attribute("aria-pressed", "false")
    sound.click()
    press(page, "Full screen")

    while not read(bob, party)["me"]["just_lost_life"]:
        for visitor, choose in players.items():
            play_turn(visitor, party, choose)
    expect(page.locator(".wall-news")).to_have_text("\u2068Player-2\u2069 has lost a life")
    play_deal(party, players)
    result = page.get_by_role("region", name="Result")
    expect(result.get_by_role("heading")).to_have_text("\u2068Player-1\u2069 wins")
    expect(result.locator(".podium [data-rank='1']")).to_contain_text("Player-1")
    expect(page.locator(".wall-review")).to_contain_class("has-turn")
    turn = read(host, party)["review"]["deciding_turn"]
    expect(page.locator(".wall-review .piece")).to_have_count(16 - turn["board"].count(None))
    advised = page.locator(".wall-review .cell").nth(turn["advised"][0])
    expect(advised).to_contain_class("is-good")
    expect(page.locator(".wall-review-why")).not_to_be_empty()
    assert violations(page) == []

    press(page, "All places")
    expect(page.locator(".wall-places .party-name")).to_have_text(["Player-1", "Player-2"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the results").click()
    assert "Player-2" in download.value.path().read_text(encoding="utf-8-sig")

    press(page, "Play again")
    expect(page.locator(".wall-names li")).to_have_text(["Player-1", "Player-2"])
    expect(page).to_have_url(f"{site.url}/parties/{read(host, party)['next']}/wall/")
    expect(sound).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("document.fullscreenElement !== null")


def test_a_podium_has_room_for_ties_and_says_what_separated_equal_scores(site, window):
    page = open_wall(window, host := site.guest(), host_party(host))
    figures = [(1, 3, 0, 900)] * 5 + [(2, 2, 0, 900), (3, 2, 1, 900), (4, 2, 1, 2400)]
    fields = ("rank", "lives", "missed", "thinking_ms")
    rows = [
        {"name": name, "score": 52, "bot": False, **dict(zip(fields, each, strict=True))}
        for name, each in zip(["<b>A", *"BCDEFGH"], figures, strict=True)
    ]
    sentences = page.evaluate(
        """async (rows) => {
            const { drawPodium, tieBreaks } = await import("/static/js/parties/podium.js");
            drawPodium(document.querySelector(".party-podium"), rows);
            return tieBreaks(rows).map((text) => text.replace(/[\\u2068\\u2069]/g, ""));
        }""",
        rows,
    )
    first = page.locator(".podium [data-rank='1'] .podium-names > *")
    expect(first).to_have_text(["<b>A", "B", "C", "and 2 more"])
    assert sentences == [
        "E has more lives left than F.",
        "F missed fewer turns than G.",
        "G was 1.5 s faster than H.",
    ]


def test_the_wall_is_back_by_itself_after_a_crash(make_site, window):
    site = make_site(KINGSITE_URL="http://192.168.1.5:8000")
    host, ada = site.guest(), site.guest()
    party = host_party(host)
    page = open_wall(window, host, party)
    expect(page.get_by_role("img", name="QR code for http://192.168.1.5:8000/")).to_be_visible()
    assert misfits_on_projectors(page, []) == []
    join(ada, party, "Ada")
    do(host, party, "start")
    expect_turn(page, 1)

    site.stop(signal.SIGKILL)
    expect(page.locator(".wall-connection")).to_have_text("Reconnecting…")
    expect(page.locator(".wall-turn [role=timer]")).to_have_text("")
    site.start()
    play_turn(ada, party)
    expect_turn(page, 2)
    expect(page.locator(".wall-connection")).to_be_empty()


def test_the_wall_follows_a_party_where_no_socket_gets_through(site, window):
    host, ada = site.guest(), site.guest()
    party = running_party(host, ada)
    page = window(host, "/rules/")
    # To the browser, the network refuses the socket before it opens.
    page.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { super(url); this.close(); } }"
    )
    page.goto(f"/parties/{party['id']}/wall/")
    expect_turn(page, 1)
    play_turn(ada, party)
    expect_turn(page, 2)
    expect(page.locator(".wall-connection")).to_be_empty()


def test_the_open_tables_wall_has_no_code_and_offers_a_seat(make_site, window):
    page = open_wall(window, make_site().guest(), {"id": "open"})
    expect(page.locator(".wall-title")).to_contain_text("The open table")
    expect(page.locator(".wall-code, .wall-latecomers")).to_have_count(0)
    expect(page.locator("#host-controls")).to_be_hidden()
    expect(page.locator(".wall .badge").filter(visible=True)).to_have_text(["Bot"] * 3)
    press(page, "Play the next deal")
    page.wait_for_url(lambda url: not url.endswith("/wall/"))
    assert page.request.get("/api/v1/parties/open").json()["me"] is not None


def test_the_advisors_have_whole_names_and_the_home_pages_emblems_in_german(site, window):
    clear_open_table()
    home = window(site.guest(), "/")
    promised = emblems_in(home.locator("#open-table"))
    page = open_wall(window, site.guest(), {"id": "open"}, **GERMAN_TOUCH)
    for _ in range(5):
        done(site.guest().post("parties/open/join"))
    deal_next(read(site.guest(), {"id": "open"})["id"], only_if=lambda party: True)
    expect_view(page, "turn")
    tiles = page.locator(".wall-turn [data-seat]")
    expect(tiles).to_have_count(8)
    bots = tiles.filter(has=page.get_by_text("Bot", exact=True).filter(visible=True))
    assert len(promised) == 3
    assert sorted(emblems_in(bots)) == sorted(promised)
    assert misfits_on_projectors(page, []) + misfits_once_fitted(page, [], PHONES[0]) == []


def show_results(page, party, first, *, tie_breaks):
    """All other players share the last place."""
    others = len(Party.objects.get(pk=party["id"]).tallies) - len(first)
    pin_results(party, first + [(52, 2, 40, 1_234_500)] * others)
    page.reload()
    expect(page.locator(".party-ties li").filter(visible=True)).to_have_count(tie_breaks)


@pytest.mark.parametrize("count", [8, 100])
def test_long_names_fit_every_view(site, window, count):
    host, players = site.guest(), [site.guest() for _ in range(count)]
    names = [f"{'W' * 21}{number:03}" for number in range(count)]
    party = host_party(host, deals=2)
    for player, name in zip(players, names, strict=True):
        join(player, party, name)
    page = open_wall(window, site.guest(), party, **GERMAN_TOUCH)

    def assert_fits():
        found = misfits_on_projectors(page, names)
        for screen in PHONES if count <= 8 else ():
            found += misfits_once_fitted(page, names, screen)
        assert not found, "\n".join(found)

    expect(page.locator(".wall-names li")).to_have_count(count)
    assert_fits()

    now = do(host, party, "start")
    while not any(row["just_lost_life"] for row in now["rows"]):
        # One player stays awaited, so that the next turn does not end by itself.
        play_turn(players[0], party)
        now = do(host, party, "skip", turn=now["turn"])
    do(host, party, "pause")
    expect(page.locator(".wall-turn")).to_contain_class("is-paused")
    expect(page.locator(".wall-news")).to_contain_text("ein Leben")
    if count > 8:
        counts = read(host, party)["last_turn"]["cells"]
        expect(page.locator(".wall-counts b")).to_have_text([str(each) for each in counts if each])
    assert_fits()

    while now["phase"] != "break":
        now = do(host, party, "skip", phase=now["phase"])
    do(host, party, "pause")
    expect_view(page, "break")
    expect(page.locator(".wall-review-note")).not_to_contain_text("geht die Züge durch")
    show_results(page, party, CLOSE_RESULTS, tie_breaks=3)
    assert_fits()
    press(page, "Alle Plätze")
    expect(page.locator(".wall-places li")).to_have_count(count)
    assert_fits()

    if count <= 8:
        while now["status"] != "finished":
            now = do(host, party, "skip", phase=now["phase"])
        expect(page.locator(".podium")).to_be_visible()
        expect(page.locator(".wall-review-note")).not_to_contain_text("geht die Züge durch")
        for results, tie_breaks in [(CLOSE_RESULTS, 3), (SHARED_WIN, 1)]:
            show_results(page, party, results, tie_breaks=tie_breaks)
            assert_fits()
