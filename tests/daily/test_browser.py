import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.core.days import end_of, today
from game.core.viewers import Viewer
from game.engine import Place
from game.features import MODES
from game.models import Daily, Entry, FairSeed, Game
from game.play.starting import deal_game
from tests.daily.days import SEED
from tests.plays import first_blocked, line_with_lives
from tests.support.axe import violations
from tests.support.games import send
from tests.support.lobby import move, resign
from tests.support.misfits import GERMAN_TOUCH, SCREENS, misfits
from tests.support.programs import wait_for
from tests.support.site import noon_zone
from tests.support.table import PHONE, Table, press


@pytest.fixture
def site(make_site):
    """A site of its own, on which it is about noon, so that no test meets midnight."""
    site = make_site(KINGSITE_TIME_ZONE=noon_zone())
    with site.database():
        yield site


@pytest.fixture(autouse=True)
def _same_zone_here(site, settings):
    settings.TIME_ZONE = site.env["KINGSITE_TIME_ZONE"]


def seconds_shown(page):
    hours, minutes, seconds = map(int, page.get_by_role("timer").inner_text().split(":"))
    return hours * 3600 + minutes * 60 + seconds


def place_a_card(page):
    page.locator(".cell.is-legal").first.click()
    expect(page.locator("#game:not(.is-waiting)")).to_have_attribute("data-version", "1")


def give_up(page):
    page.locator("[data-action=resign]").click()
    page.locator("[data-action=confirm]").click()
    expect(page.locator("#game:not(.is-waiting)")).to_have_attribute("data-phase", "lost")


@pytest.mark.both_stacks
def test_a_days_deal_from_the_first_try_to_practice(site, window):
    ada, bob = site.player("ada"), site.player("bob")
    rivals = move(bob, bob.start(kind="daily"))
    seed = Daily.objects.get().seed
    guest, lobby = window(site.guest(), "/daily/"), window(ada, "/watch/")
    expect(guest.get_by_role("link", name="Sign up to play")).to_be_visible()

    # Before her own result, Bob's game is locked on every page.
    tile = lobby.locator(f"[data-game='{rivals['id']}']")
    expect(tile.get_by_text("Locked until")).to_be_visible()
    expect(tile.locator(".piece")).to_have_count(0)
    page = window(ada, f"/games/{rivals['id']}/", permissions=["clipboard-read", "clipboard-write"])
    expect(page.get_by_text("Finish this daily deal yourself first")).to_be_visible()

    page.goto("/daily/")
    page.get_by_role("button", name="Play today’s deal").click()
    place_a_card(page)
    own_url = page.url
    give_up(page)
    expect(tile.locator(".piece")).to_have_count(1)
    expect(guest.locator("#results tbody tr")).to_contain_text(["ada"])
    expect(guest.locator("#results a[href^='/games/']")).to_have_count(0)
    assert guest.request.get(own_url).status == 403

    page.locator("#result").get_by_role("button", name="Share").click()
    page.get_by_role("button", name="Share the result").click()
    expect(page.get_by_text("Result copied.")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(rf"Kingsite .*\n⬜⬜⬜⬜\n❤️❤️❤️ Stopped early\n{site.url}/daily/", shared)

    page.goto("/daily/")
    expect(page.locator("#streak")).to_have_text("1 day in a row")
    expect(page.locator("tr.own")).to_contain_text("ada")
    expect(page.get_by_role("button", name="Play today’s deal")).to_have_count(0)
    assert all(seed not in each.content() for each in (page, guest, lobby))

    # The day becomes yesterday, and its closing time comes.
    page.goto(own_url)
    now, yesterday = timezone.now(), today() - timedelta(days=1)
    Daily.objects.update(seed="")
    Daily.objects.create(day=yesterday, seed=seed, closes_at=now + timedelta(hours=1))
    Game.objects.filter(kind="daily").update(daily=yesterday)
    Entry.objects.update(day=yesterday)
    Game.objects.filter(kind="daily", outcome="").update(deadline=now)
    Daily.objects.filter(day=yesterday).update(closes_at=now)
    expect(page.get_by_role("button", name="Same deal")).to_be_visible()

    guest.goto(f"/daily/?month={yesterday:%Y-%m}")
    guest.locator(f"a[href='/daily/?day={yesterday}']").click()
    expect(guest.locator("#results tbody tr")).to_have_count(2)
    assert guest.request.get(own_url).status == 200
    guest.get_by_role("button", name="Practise this deal").click()
    expect(Table(guest).lives).to_have_accessible_name("3 of 3 lives")
    assert Game.objects.get(kind="practice").seed == seed


def test_a_daily_deal_is_won_with_one_life_lost_in_german_on_a_phone(site, window):
    ada, bob, cy = site.player("ada"), site.player("bob"), site.player("cy")
    Daily.objects.create(day=today(), seed=SEED, closes_at=end_of(today()))
    bob.play(bob.start(kind="daily"), line_with_lives(SEED, 3))
    cy.play(cy.start(kind="daily"), line_with_lives(SEED, None))
    line = line_with_lives(SEED, 2)
    blocked = first_blocked(SEED, line)

    clipboard = ["clipboard-read", "clipboard-write"]
    page = window(ada, "/", **PHONE, locale="de-DE", permissions=clipboard)
    page.locator("#daily-panel").get_by_role("link", name="Blatt des Tages").press("Enter")
    press(page, "Heutiges Blatt spielen")
    table, tapped = Table(page), [None]

    def tap(move):
        for cell in move.cells:
            if cell == tapped[-1] and isinstance(move, Place):
                # A second tap on that cell this soon would be a double tap, which places nothing.
                table.drag(table.centre("stock"), table.centre(cell))
            else:
                page.touchscreen.tap(*table.centre(cell))
            tapped.append(cell)

    table.play(line[:blocked], tap)
    expect(table.lives).to_have_accessible_name("3 von 3 Leben")
    pushed_out = table.board()[line[blocked].cell]
    quarter = (Game.objects.get(player=ada.account).seen - 1) // 13
    table.play(line[blocked : blocked + 1], tap)
    expect(table.lives).to_have_accessible_name("2 von 3 Leben")
    expect(table.stock).to_have_attribute("data-card", pushed_out)
    table.play(line[blocked + 1 :], tap)
    expect(table.status).to_contain_text(re.compile("Gewonnen!.*2 von 3 Leben"))

    table.result.get_by_role("button", name="Teilen").tap()
    page.get_by_role("button", name="Ergebnis teilen").tap()
    expect(page.get_by_text("Ergebnis kopiert.")).to_be_visible()
    _, course, words, address = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert course == "🟩" * quarter + "💔" + "🟩" * (3 - quarter)
    assert re.fullmatch(r"❤️❤️🤍 Gewonnen in \d+:\d\d", words)
    assert address == f"{site.url}/daily/"
    page.keyboard.press("Escape")

    press(page, "So lief der Tag", role="link")
    chart = page.locator(".distribution")
    expect(chart.locator("> div")).to_have_text(
        [
            "Makellos 1",
            "Sieg, 1 Leben verloren Du 1",
            "Sieg, 2 Leben verloren 0",
            "Sieg, 3 Leben verloren 0",
            "Ausgeschieden 1",
        ]
    )
    expect(page.locator("#result").get_by_text("Platz 2 von 3")).to_be_visible()
    assert violations(page) == []

    square = page.get_by_role("link", name="heute: Sieg, 1 Leben verloren")
    expect(square).to_be_visible()
    expect(page.locator("#streak")).to_have_text("1 Tag in Folge")
    assert violations(page) == []

    page.get_by_role("link", name="Dein Spiel mit Analyse").tap()
    expect(page.locator("#verdict")).to_be_in_viewport()
    expect(page.locator("#verdict")).to_contain_text("Leben")
    expect(page.locator("#graph")).to_be_visible()
    assert SEED not in page.content()
    assert site.player().get(f"games/{page.url.split('/')[4]}/analysis").status_code == 403


def test_the_calendar_works_by_keyboard_without_scripts_and_fits_a_small_phone(site, window):
    ada, day = site.player(), today().replace(day=1) - timedelta(days=1)
    FairSeed.objects.filter(seed=SEED).delete()
    past = Daily.objects.create(day=day, seed=SEED, closes_at=timezone.now() + timedelta(hours=1))
    viewer = Viewer(ada.account.pk)
    game = deal_game(viewer=viewer, mode=MODES["daily"], seed=SEED, daily=past, rules="lives")
    send(viewer, game, *line_with_lives(SEED, None))
    Daily.objects.update(closes_at=timezone.now())
    wait_for(lambda: Daily.objects.get().shown)

    page = window(ada, "/daily/", java_script_enabled=False)
    page.get_by_role("link", name="Previous month").press("Enter")
    expect(page.get_by_role("table", name=f"{day:%B %Y}")).to_be_visible()
    for name in ("Next month", f"{day:%B} {day.day}: Out"):
        page.keyboard.press("Tab")
        expect(page.get_by_role("link", name=name)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_contain_text(re.compile(rf"Out\s+{game.score} of 52"))
    expect(page.locator("#calendar [aria-current]")).to_have_text(str(day.day))

    todays = resign(ada, move(ada, ada.start(kind="daily")))
    for language in ("de", "fr", "es"):
        for path, part in [
            (page.url, ".distribution"),
            (f"/games/{game.id}/", "#result"),
            (f"/games/{todays['id']}/", "#result"),
        ]:
            small = window(ada, path, **GERMAN_TOUCH | {"locale": language})
            expect(small.locator(part)).to_be_visible()
            assert misfits(small, screens=SCREENS[:3]) == []
            small.close()


def test_a_devices_clock_and_zone_change_neither_deal_nor_countdown_nor_time(site, window):
    bob = site.player()
    usual = bob.start(kind="daily")
    page = window(site.player(), "/rules/", timezone_id="Pacific/Tongatapu")
    page.clock.set_system_time(timezone.now() + timedelta(days=1))
    page.goto("/daily/")
    expect(page.locator("#day")).to_have_attribute("data-day", usual["day"])
    first = page.get_by_role("timer").inner_text()
    page.clock.set_system_time(timezone.now() + timedelta(days=2))
    expect(page.get_by_role("timer")).not_to_have_text(first)
    assert seconds_shown(page) == pytest.approx(
        (end_of(today()) - timezone.now()).total_seconds(), abs=20
    )

    began = timezone.now()
    page.get_by_role("button", name="Play today’s deal").click()
    expect(page.locator("[data-stock]")).to_have_attribute("data-card", usual["card"])
    place_a_card(page)
    page.clock.set_system_time(timezone.now() + timedelta(days=3))
    give_up(page)
    entry = Entry.objects.get()
    assert entry.day == today()
    assert timedelta(milliseconds=entry.time_ms) < timezone.now() - began


def test_the_page_asks_for_the_new_day_when_the_countdown_ends(site, window):
    page = window(site.guest(), "/rules/")
    page.clock.install()
    page.goto("/daily/")
    # The page waits for a random time of up to five seconds, which can be next to none.
    with page.expect_request("**/daily/"):
        page.clock.fast_forward(24 * 3_600_000)
        page.clock.run_for(6000)
    # The server's day has not ended, and its word counts.
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^1[12]:"))
