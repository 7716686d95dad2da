"""Every page and every state of a game fits: in each language, with long names and large text."""

import itertools
import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from game.accounts.services import make_token
from game.advisor.jobs import line_of
from game.challenges.services import answer_challenge
from game.core.days import today
from game.core.viewers import Viewer
from game.engine.players import Strength
from game.models import Daily, Game
from tests.plays import NO_PLACE, WON, random_line
from tests.support import walk
from tests.support.accounts import with_password
from tests.support.games import play
from tests.support.groups import club_of, enter, tournament_of
from tests.support.lobby import move, resign
from tests.support.misfits import GERMAN_TOUCH, SCREENS, misfits, resize, unfold
from tests.support.parties import host_party, join
from tests.support.races import race_of, seed_of, wait_for_race
from tests.support.site import WIDE, wide_name
from tests.support.table import Table

SEED, TITLE = "w" * 64, "W" * 40
#: These pages are Django's and Swagger's.
FOREIGN = ("/admin/", "/api/")
#: These only lead on, or give a file.
NO_PAGE = re.compile(r"^/language/|^/invitations/|^/settings/tokens/$|/wins/|\.json$")
#: This takes a fresh login through a provider. Its fields are those of changing a password.
NEEDS_A_PROVIDER = {"/accounts/password/set/"}
#: What scrolls is laid out by its width alone, so the low screens would show nothing new.
PAGE_SCREENS = [*SCREENS[:3], SCREENS[4]]
#: Resizing takes most of the time. Taken forwards and backwards in turn, these need the least.
PAGE_SCREENS_IN_A_ROW = [SCREENS[4], SCREENS[0], SCREENS[2], SCREENS[1]]


@pytest.fixture
def fits():
    """`fits(page, name)` measures it. The test fails at its end, with all that did not fit."""
    found = []

    def measure(page, name, screens=SCREENS):
        found.extend(f"{name}: {each}" for each in misfits(page, (WIDE, SEED), screens))

    yield measure
    assert not found, "\n".join(found)


@pytest.fixture(params=[code for code, _ in settings.LANGUAGES if code != "en"])
def touch(request):
    """Options for `window`, in each language that has a catalog."""
    return GERMAN_TOUCH | {"locale": request.param}


def widest(site):
    return site.player(wide_name())


def hint(visitor, state):
    message = {"type": "hint", "version": state["version"]}
    return visitor.post(f"games/{state['id']}/actions", message).raise_for_status().json()


@pytest.fixture
def own_site(make_site):
    """On the shared site, the lists of games and players would hold what other tests have left."""
    with (site := make_site()).database():
        yield site


def test_every_page_in_the_urlconf_fits(own_site, window, fits, touch):
    site = own_site
    ada, bob, dan = (widest(site) for _ in range(3))
    cy = with_password(site, wide_name())
    finished, *states = race_of(ada, bob)
    for visitor, state in zip((ada, bob), states, strict=True):
        moves = line_of(seed_of(finished), Strength.MASTER)[:2]
        resign(visitor, visitor.play(state, moves))
    wait_for_race(ada, finished["id"], "finished")
    wins = [play(Viewer(visitor.account.pk), WON) for visitor in (ada, bob)]
    waiting = bob.post("races").json()
    running, *_ = race_of(cy, dan)
    closed = {"seed": "yesterday", "closes_at": timezone.now()}
    Daily.objects.get_or_create(day=today() - timedelta(days=1), defaults=closed)
    resign(bob, move(bob, bob.start(kind="daily")))
    playing = ada.play(ada.start(NO_PLACE["seed"]), NO_PLACE["steps"][:3])
    make_token(player=ada.account)
    club = club_of(ada, bob, name=TITLE)
    cup = tournament_of(bob, name=TITLE, club=club["id"], deals=3)
    for visitor in (ada, ada, bob):
        resign(visitor, move(visitor, enter(visitor, cup)))
    move(bob, bob.start())
    party = host_party(bob, club=club["id"])
    join(ada, party), join(bob, party)
    paths = walk.paths(
        walk.PLAIN
        | {
            "game_id": [playing["id"]],
            "race_id": [finished["id"], waiting["id"], running["id"]],
            "name": [bob.name],
            "seed": [WON["seed"], SEED],
            "time_ms": [wins[1].time_ms],
            "other_id": [playing["id"]],
            "club_id": [club["id"]],
            "invite": [club["invite"]],
            "tournament_id": [cup["id"]],
            "party_id": [party["id"]],
            "code": [party["code"]],
        }
    )
    paths += [
        "/nowhere/",
        f"/report/?player={bob.name}",
        f"/compare/{wins[0].id}/{wins[1].id}/",
        *(f"/challenges/{win.id}/" for win in wins),
        f"/tv/?player={bob.name}",
        "/leaderboard/?kind=race",
        f"/games/{playing['id']}/give-up/?to=/games/&kind=seed&seed=5",
        "/leaderboard/?kind=race&by=average",
        "/leaderboard/?kind=seed&by=fastest",
        "/friends/?when=later",
        "/players/?q=w",
    ]

    # Each visitor is shown the pages that those before were not. Some differ for a guest.
    seen, leads_on, crowded = set(), set(), []
    in_turn = itertools.cycle([PAGE_SCREENS_IN_A_ROW, PAGE_SCREENS_IN_A_ROW[::-1]])
    for_guests = {"/", "/daily/", "/races/", "/settings/", f"/tournaments/{cup['id']}/"}
    for visitor, again in ((ada, set()), (cy, set()), (site.guest(), for_guests)):
        page = window(visitor, "/offline/", **touch)
        for path in paths:
            if path.startswith(FOREIGN) or path in seen - again:
                continue
            answer = visitor.http.get(path)
            is_html = answer.headers.get("Content-Type", "").startswith("text/html")
            if answer.is_redirect:
                leads_on.add(path)
            elif is_html and answer.content:
                seen.add(path)
                page.goto(path)
                # A party's board takes no touch while its card is being turned.
                expect(page.locator(".is-pausing")).to_have_count(0)
                # A racer's banner lies over any page, and its button is not that page's.
                parts = ("h1", ".primary:not(.banners *)")
                counts = [page.locator(f"{it}:visible").count() for it in parts]
                if counts[0] != 1 or counts[1] > 1:
                    crowded.append((path, *counts))
                unfold(page)
                fits(page, path, SCREENS if path.startswith(("/tv/", "/watch/")) else next(in_turn))
    assert crowded == [], "A page has one headline, and one main action at most."
    assert seen >= {"/tv/", "/accounts/signup/", f"/players/{bob.name}/", *paths[-4:]}
    unseen = {path for path in leads_on - seen - NEEDS_A_PROVIDER if not NO_PAGE.search(path)}
    assert not unseen, "Add a visitor who is shown these pages."


def test_what_lies_over_a_page_fits(site, window, fits, touch):
    ada = widest(site)
    for _ in range(2):
        resign(ada, move(ada, ada.start()))
    state = move(ada, ada.start())
    table = Table.open(window, ada, state, **touch)
    page = table.page
    for action in ("share", "help", "settings", "resign"):
        table.control(action).click()
        expect(page.locator(":modal")).to_be_visible()
        unfold(page)
        fits(page, action, PAGE_SCREENS)
        page.keyboard.press("Escape")
    resign(ada, state)
    expect(page.locator("[form=fair-deal]")).to_be_visible()
    fits(page, "third loss")

    page.evaluate("document.querySelector('#site-menu').showPopover()")
    fits(page, "menu", SCREENS[:4])
    page.keyboard.press("Escape")
    page.locator(".banners > *").evaluate_all("all => all.forEach(each => each.hidden = false)")
    fits(page, "banners")


def test_a_game_fits_from_its_first_tip_to_its_analysis(site, window, fits, touch):
    guest = site.guest()
    state = guest.start(WON["seed"])
    table = Table.open(window, guest, state, **touch)
    page, moves = table.page, [made for _, made, _ in random_line(WON["seed"])]
    expect(page.locator("#tip")).to_be_visible()
    fits(page, "first move")
    guest.play(state, moves)
    expect(page.locator("#graph")).to_be_visible()
    fits(page, "lost")
    page.locator("#mistakes button").first.click()
    expect(page.locator("#study")).to_be_visible()
    fits(page, "a mistake")
    table.control("win-here").click()
    expect(page.locator('[data-action="speed"]')).to_be_visible()
    fits(page, "demonstration")


def test_long_headings_and_a_clock_of_hours_fit_at_any_size_of_text(site, window, fits, touch):
    screens = [*SCREENS, (375, 667, 18), (390, 844, 19), (1366, 768, 19)]
    sender, ada = site.guest(), widest(site)
    sent = resign(sender, move(sender, sender.start(kind="relaxed", rules="easy")))
    fits(Table.open(window, ada, sent, **touch).page, "a relaxed game's link", screens)
    answer = answer_challenge(viewer=Viewer(ada.account.pk), game_id=sent["id"])
    state = move(ada, ada.get(f"games/{answer.id}").json())
    Game.objects.filter(pk=answer.id).update(started_at=timezone.now() - timedelta(hours=13))
    page = Table.open(window, ada, state, **touch).page
    fits(page, "resumed", screens)
    hint(ada, state)
    expect(page.locator("#counts")).to_be_visible()
    fits(page, "with a hint", screens)


@pytest.mark.parametrize("rules", ["easy", "lives"])
def test_a_relaxed_game_with_an_audience_fits(site, window, fits, touch, rules):
    state = (ada := widest(site)).start(WON["seed"], kind="relaxed", rules=rules, audience=True)
    state = ada.play(state, WON["steps"][:3])
    tables = [Table.open(window, who, state, **touch) for who in (ada, site.guest())]
    for moment in ("playing", "given up"):
        for table, who in zip(tables, ("player", "spectator"), strict=True):
            table.reaches(state["version"])
            fits(table.page, f"{moment}, {who}")
        if not state["result"]:
            resign(ada, state)
            state = ada.get(f"games/{state['id']}").json()


def test_a_tournaments_game_fits(site, window, fits, touch):
    ada = widest(site)
    state = move(ada, enter(ada, tournament_of(ada)))
    page = Table.open(window, ada, state, **touch).page
    fits(page, "playing")
    state = hint(ada, state)
    expect(page.locator(".tool.once-decided")).to_be_visible()
    fits(page, "with a hint")
    resign(ada, state)
    expect(page.locator("#result [form=next-deal]")).to_be_visible()
    fits(page, "given up")


def test_a_game_with_help_fits_its_player_its_spectator_and_a_frame(site, window, fits, touch):
    ada = widest(site)
    state = ada.play(ada.start(WON["seed"]), WON["steps"][:16])
    page = Table.open(window, ada, state, **touch).page
    fits(page, "clearing")
    state = hint(ada, state)
    expect(page.locator(".is-hint").first).to_be_visible()
    fits(page, "hint")
    page.close()

    ada.play(state, WON["steps"][16:])
    fits(Table.open(window, ada, state, **touch).page, "won with help")
    guest = site.guest()
    fits(Table.open(window, guest, state, "?bare=1", **touch).page, "frame")
    page = Table.open(window, guest, state, **touch).page
    fits(page, "spectator")
    ada.start()
    expect(page.locator("#moved-on")).to_be_visible()
    fits(page, "the player has gone on")
    for screen in SCREENS:
        resize(page, screen)
        page.locator("#react").click()
        fits(page, "reactions", [screen])
        page.keyboard.press("Escape")


@pytest.mark.parametrize("count", [2, 4, 8])
def test_a_race_fits_from_its_start_to_its_ratings(site, window, fits, touch, count):
    racers = [widest(site) for _ in range(count)]
    race, *states = race_of(*racers)
    line = line_of(seed_of(race), Strength.MASTER)
    # Of eight, two tie for the lead, and their names make the result's card as tall as it gets.
    lengths = [*range(2, 8), 20, 20][:count]
    states = [
        racer.play(state, line[:length])
        for racer, state, length in zip(racers, states, lengths, strict=True)
    ]
    table = Table.open(window, racers[0], states[0], **touch)
    watched = Table.open(window, site.guest(), states[1], **touch)
    for page in (table.page, watched.page):
        resize(page, SCREENS[0])
        expect(page.locator(".game-tools:visible")).to_be_in_viewport(ratio=1)
    states[0] = hint(racers[0], states[0])
    expect(table.page.locator("a.tool")).to_be_visible()
    fits(table.page, "racer with a hint")
    fits(watched.page, "spectator")

    for racer, state in zip(racers, states, strict=True):
        resign(racer, state)
    expect(table.change("rating")).to_be_visible()
    for page in (table.page, watched.page):
        expect(page.locator("#analysis")).to_be_visible(timeout=120_000)
    fits(table.page, "results")
    fits(watched.page, "results for a spectator")
    rivals, panels = (watched.page.locator(it).bounding_box() for it in ("#rivals", ".game-panels"))
    assert rivals["y"] + rivals["height"] <= panels["y"]


FAULTS = {
    "scrolls sideways": '<div style="width: 400px; height: 9px"></div>',
    "off screen": '<p style="margin-left: -20px">Kings</p>',
    "cut: p “Kings": '<p style="width: 20px; overflow: hidden">Kings</p>',
    "cut: p “Queens": '<p style="height: 8px; overflow: hidden">Queens</p>',
    "cut: p “Jacks": '<p style="width: 30px; overflow: hidden; text-overflow: ellipsis">Jacks</p>',
    "spills": '<p style="width: 20px; background: gold">Kings</p>',
    "squeezed": '<p style="width: 12px; overflow-wrap: anywhere">1500</p>',
    "overlap": '<p style="height: 0; margin: 0">0:09</p><p style="margin: 0">46</p>',
    "small: button": '<button style="width: 44px; height: 42px">K</button>',
    "small: a": '<p><a href="/">Alone in its line</a></p>',
    "small: input": '<input style="height: 50px"><p style="position: fixed; inset: 20px 0">',
}


def test_the_measure_finds_each_kind_of_fault_and_no_other(browser):
    with browser.new_page() as page:
        for fault, markup in FAULTS.items():
            page.set_content(f"<!doctype html>{markup}")
            found = misfits(page, screens=SCREENS[:1])
            assert [fault in each for each in found] == [True], (fault, found)

        page.set_content("""<!doctype html><p style="width: 11rem; background: gold; margin: 0">
            A <a href="/">link</a> in a line.</p><p style="width: 12rem; text-align: right">K""")
        assert misfits(page, screens=SCREENS[:1]) == []
        assert misfits(page, screens=[(320, 568, 32)]) != []
