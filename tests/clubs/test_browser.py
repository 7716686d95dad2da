import re

import pytest
from playwright.sync_api import expect

from game.models import Tournament
from tests.support.accounts import send
from tests.support.axe import violations
from tests.support.groups import club_of, end_now, tournament_of
from tests.support.table import PHONE, play_up_to, press


@pytest.mark.both_stacks
def test_three_found_a_club_play_a_tournament_at_different_times_and_read_its_result(site, window):
    ada, bob = site.player(), site.player()
    first = window(ada, "/clubs/")
    first.get_by_label("The club’s name").fill("Oma & <Enkel>")
    press(first, "Found the club")
    expect(first.get_by_role("img", name="QR code")).to_be_visible()
    assert violations(first) == []
    invitation = first.get_by_label("Whoever has this link").input_value()

    second, third = window(bob, invitation), window(site.guest(), invitation, **PHONE)
    third.get_by_role("main").get_by_role("link", name="Sign up").tap()
    third.get_by_label("Name").fill("Cyrilla")
    for label in ("Password", "The password again"):
        third.get_by_label(label, exact=True).fill("four kings abroad")
    press(third, "Sign up")
    for page in (second, third):
        press(page, "Join the club")
        expect(page.get_by_role("link", name=re.compile(r"\d members"))).to_be_visible()

    first.goto("/tournaments/")
    first.get_by_label("Name").fill("Sunday Cup")
    first.get_by_label("For").select_option(label="Oma & <Enkel>")
    first.get_by_text("Deals, rules and times").click()
    first.get_by_label("Deals").fill("2")
    press(first, "Make the tournament")
    press(first, "Play deal 1")
    play_up_to(first, 22)
    press(first, "Next deal")
    expect(first.get_by_text("Deal 2 of 2")).to_be_visible()
    play_up_to(first, 0)
    press(first, "Standings", "link")

    for page, moves in ((second, 0), (third, 34)):
        page.reload()
        press(page, "Sunday Cup", "link")
        press(page, "Play deal 1")
        play_up_to(page, moves)
    leader = first.locator(".standings > li").first
    expect(first.get_by_text("Your rank: 1 of 3")).to_be_visible()
    expect(leader.locator(".standing-points")).to_have_text("6 points")

    end_now({"id": Tournament.objects.get(name="Sunday Cup").id})
    expect(first.get_by_role("heading", name="You win!")).to_be_visible()
    expect(first.get_by_role("link", name="News 1")).to_be_visible()
    assert violations(first) == []
    second.goto("/notices/")
    press(second, "Sunday Cup has its result", "link")
    expect(second.get_by_role("heading", name=f"{ada.name} wins")).to_be_visible()
    expect(second.get_by_text("Your rank: 3 of 3")).to_be_visible()

    first.get_by_role("listitem").filter(has_text="Cyrilla").get_by_role(
        "link", name="Deal 1"
    ).click()
    expect(first.get_by_text("Move 23: here they part")).to_be_visible()
    expect(first.get_by_text("It ended at move 22.")).to_be_visible()
    press(first, "One move back")
    expect(first.get_by_text("It ended at move 22.")).to_be_hidden()
    assert violations(first) == []


def test_a_start_is_typed_and_shown_in_the_readers_time_zone(site, window):
    page = window(site.player(), "/tournaments/", timezone_id="Asia/Tokyo", locale="en-GB")
    day = page.evaluate("new Date(Date.now() + 5 * 864e5).toISOString().slice(0, 10)")
    page.get_by_text("Deals, rules and times").click()
    page.get_by_label("Start").fill(f"{day}T19:30")
    press(page, "Make the tournament")
    expect(page.get_by_text(re.compile("starts .*19:30"))).to_be_visible()
    starts_at = Tournament.objects.get(pk=page.url.split("/")[4]).starts_at
    assert starts_at.isoformat() == f"{day}T10:30:00+00:00"


def test_a_clubs_page_keeps_its_fold_open_and_shuts_out_a_removed_member(site, window):
    ada, bob = site.player(), site.player()
    club = club_of(ada, bob)
    path = f"/clubs/{club['id']}/"
    cup = tournament_of(ada, club=club["id"], name="Ours", deals=1)
    pages = [window(bob, each) for each in (path, f"{path}members/", f"/tournaments/{cup['id']}/")]
    explanation = pages[0].get_by_text("On each deal you get 2 matchpoints")
    pages[0].get_by_text("How it works").click()
    tournament_of(ada, club=club["id"], name="Later Cup", deals=1)
    pages[0].evaluate("dispatchEvent(new Event('focus'))")
    expect(pages[0].get_by_role("link", name="Later Cup")).to_be_visible()
    expect(explanation).to_be_visible()

    send(ada, f"{path}members/", remove=bob.name)
    for page in pages:
        page.evaluate("dispatchEvent(new Event('focus'))")
        expect(page.get_by_text("This is for a club’s members.")).to_be_visible()
        expect(page.get_by_text(club["name"])).to_have_count(0)
