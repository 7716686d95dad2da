import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from game.accounts.services import make_token
from game.core.viewers import Viewer
from game.engine.cards import DECK
from game.models import Game
from tests.plays import NO_PLACE, WON
from tests.support.accounts import PASSWORD, with_password
from tests.support.axe import violations
from tests.support.games import play
from tests.support.misfits import misfits, unfold
from tests.support.programs import wait_for
from tests.support.races import race_of, wait_for_race
from tests.support.site import ROOT, WIDE, wide_name
from tests.support.table import press

PHONE = {"viewport": {"width": 360, "height": 640}}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


@pytest.mark.parametrize(
    "device",
    [
        {**DESKTOP, "color_scheme": "light"},
        {**PHONE, "color_scheme": "dark", "locale": "de-DE"},
    ],
    ids=["light-desktop", "dark-german-phone"],
)
def test_every_page_passes_axe_and_fits_the_screen(site, window, device):
    ada, rival = site.player(), site.player(wide_name())
    race, *states = race_of(ada, rival)
    for visitor, state in zip((ada, rival), states, strict=True):
        visitor.post(f"games/{state['id']}/actions", {"type": "resign", "version": 0})
        play(Viewer(visitor.account.pk), WON)
        play(Viewer(visitor.account.pk), NO_PLACE, steps=2)
    wait_for_race(ada, race["id"], "finished")
    make_token(player=ada.account)
    paths = {
        site.guest(): [
            *("/", "/rules/", "/nowhere/", "/deals/a!/", "/offline/", "/players/"),
            *("/accounts/signup/", "/accounts/login/", "/accounts/inactive/", "/settings/"),
            *("/races/", "/daily/", "/play/", "/friends/", "/friends/?when=later", "/strategy/"),
        ],
        ada: [
            *("/", "/leaderboard/", f"/deals/{WON['seed']}/", f"/deals/{'w' * 64}/"),
            *(f"/players/{rival.name}/", "/players/?q=w", "/settings/", "/watch/", "/daily/"),
            *("/tv/", "/races/", f"/races/{race['id']}/"),
            *("/accounts/logout/", "/accounts/password/change/", "/accounts/delete/"),
        ],
    }
    faults = []
    for visitor, own_paths in paths.items():
        page = window(visitor, "/offline/", **device)
        for path in own_paths:
            assert page.goto(path).status < 500, path
            unfold(page)
            faults += [(path, *violation) for violation in violations(page)]
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                faults.append((path, "scrolls sideways"))
    assert faults == []


def test_a_form_with_errors_and_the_open_menu_pass_axe(site, window):
    page = window(site.guest(), "/accounts/signup/", **PHONE)
    for name in ("username", "password1", "password2"):
        page.locator(f"[name={name}]").fill("!")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Name")).to_have_accessible_description(re.compile("but not “!”"))
    assert violations(page) == []
    page.get_by_role("button", name="Menu").click()
    assert violations(page) == []


@pytest.mark.parametrize("locale", ["de", "fr", "es"])
def test_the_longest_menu_fits_the_narrowest_bar(site, window, locale):
    page = window(site.player(wide_name()), "/rules/", locale=locale, has_touch=True)
    page.locator("#news").evaluate("news => news.hidden = false")
    assert misfits(page, [WIDE, "Kingsite"], [(1120, 700, 16)]) == []
    expect(page.locator("#site-menu button")).to_be_in_viewport(ratio=1)


def test_one_tap_plays_and_a_second_deal_asks_before_it_gives_the_first_up(site, window):
    ada = site.player()
    page = window(ada, **PHONE)
    page.get_by_role("button", name="Play now").click()
    page.wait_for_url("**/games/*/")
    game = Game.objects.get(player=ada.account)
    score = ada.play({"id": game.id, "version": 0}, game.position.legal_moves[:1])["score"]

    for answer, outcome in [("Back to that game", ""), ("Give it up and go on", "resigned")]:
        page.goto("/")
        # A click this soon could be taken for the second half of a double tap.
        page.get_by_role("button", name="New deal").press("Enter")
        expect(page.get_by_text(f"stands at {score} of 52")).to_be_visible()
        page.get_by_text(answer).press("Enter")
        page.wait_for_url("**/games/*/")
        assert (game.id in page.url) == (not outcome)
        assert Game.objects.get(pk=game.pk).outcome == outcome


def test_the_language_switch_turns_queens_into_damen(site, window):
    guest = site.guest()
    state = guest.start()
    page = window(guest, f"/rules/?game={state['id']}", **PHONE)
    page.get_by_role("button", name="Deutsch").click()
    press(page, "Zurück zum Spiel", role="link")
    expect(page.locator('[data-cell="1"] use[href$="#rank-D"]')).to_be_attached()


def test_reloading_the_page_with_a_new_token_makes_no_second_one(site, window):
    page = window(with_password(site, None), "/settings/")
    page.get_by_text("Tokens for your bots").press("Enter")
    page.get_by_role("button", name="Make a token").click()
    page.get_by_label("Your current password").fill(PASSWORD)
    page.get_by_role("button", name="Confirm and go on").click()
    expect(page.locator(".secret")).to_be_visible()
    page.wait_for_url("/settings/#tokens")
    page.reload()
    expect(page.locator(".secret")).to_have_count(0)
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)


def test_a_guest_who_signs_up_after_a_game_comes_back_to_it(site, window):
    guest = site.guest()
    path = f"/games/{guest.play(guest.start(NO_PLACE['seed']), NO_PLACE['steps'])['id']}/"
    page = window(guest, path)
    page.get_by_role("link", name="Sign up to have your games ranked").click()
    page.get_by_label("Name").fill("Newcomer")
    for name in ("password1", "password2"):
        page.locator(f"[name={name}]").fill("four kings and a queen")
    page.keyboard.press("Enter")
    page.wait_for_url(path)
    expect(page.get_by_role("button", name="Same deal")).to_be_visible()


def test_the_deck_draws_every_card_and_stays_small(site, window):
    page = window(site.guest(), "/rules/")
    page.evaluate(
        """async (cards) => {
          const { drawCard } = await import("/static/js/shared/cards.js");
          const place = () => document.body.appendChild(document.createElement("p"));
          for (const card of cards) drawCard(place(), card);
        }""",
        list(DECK),
    )
    drawn = page.locator("body > p use")
    expect(drawn).to_have_count(3 * len(DECK))
    wait_for(lambda: drawn.evaluate_all("parts => parts.every(part => part.getBBox().width)"))
    assert len(gzip.compress((ROOT / "frontend/static/img/deck.svg").read_bytes())) < 25_000


def test_the_site_can_be_installed_and_waits_kindly_while_it_is_out_of_reach(make_site, window):
    site = make_site()
    page = window(site.guest(), "/play/", service_workers="allow", locale="de-DE")
    page.evaluate("""async () => {
      const workers = navigator.serviceWorker;
      if (!workers.controller) await new Promise((done) => (workers.oncontrollerchange = done));
    }""")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"]:
        assert page.request.get(icon["src"]).ok

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    site.stop()
    page.goto("/players/")
    expect(page.get_by_role("heading", name="Keine Verbindung")).to_be_visible()
    expect(page.locator(".site-header")).to_have_css("display", "flex")
    site.start()
    expect(page.get_by_role("searchbox")).to_be_visible()
