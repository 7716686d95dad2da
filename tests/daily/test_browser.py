import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from game.core.days import end_of, today
from game.models import Daily, Entry, Game
from tests.support.lobby import move
from tests.support.site import noon_zone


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

    page.locator("[data-action=analysis]").click()
    expect(page.locator("#status")).to_contain_text("opens an hour after midnight")
    page.locator(".result [data-action=share]").click()
    page.get_by_role("button", name="Share the result").click()
    expect(page.get_by_text("Result copied.")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(rf"Kingsite .*\n⬜{{13}}\n[01] of 52 in 0:\d\d\n{site.url}/daily/", shared)

    page.goto("/daily/")
    expect(page.locator("#streak")).to_have_text("1")
    expect(page.locator("tr.own")).to_contain_text("ada")
    expect(page.get_by_role("button", name="Play today’s deal")).to_have_count(0)
    assert all(seed not in each.content() for each in (page, guest, lobby))

    # The day becomes yesterday, and its closing time comes.
    page.goto(own_url)
    now, yesterday = timezone.now(), today() - timedelta(days=1)
    Daily.objects.update(seed="")
    Daily.objects.create(day=yesterday, seed=seed, closes_at=now + timedelta(hours=1))
    Game.objects.update(daily=yesterday)
    Entry.objects.update(day=yesterday)
    Game.objects.filter(outcome="").update(deadline=now)
    Daily.objects.filter(day=yesterday).update(closes_at=now)
    expect(page.locator("#same-deal [name=seed]")).to_have_value(seed)

    guest.reload()
    guest.locator(f"a[href='?day={yesterday}']").click()
    expect(guest.locator("#results tbody tr")).to_have_count(2)
    assert guest.request.get(own_url).status == 200
    guest.get_by_role("button", name="Practise this deal").click()
    expect(guest.locator("h1")).to_contain_text(seed)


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
    page.clock.fast_forward(24 * 3_600_000)
    with page.expect_request("**/daily/"):
        page.clock.run_for(6000)
    # The server's day has not ended, and its word counts.
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^1[12]:"))
