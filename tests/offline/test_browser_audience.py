"""The switch for an audience on a relaxed game's page, and what its spectators see."""

import re

import pytest
from playwright.sync_api import expect

from game.engine import Rules
from game.models import Player
from tests.offline.test_browser_devices import cut_off, log_in, mend
from tests.support.accounts import with_password
from tests.support.device import Device
from tests.support.parties import CARELESS_LOSES, careless
from tests.support.programs import wait_for
from tests.support.table import Table
from tests.support.uploads import SEED


def playing(window, visitor, rules="classic", seed=SEED):
    state = visitor.start(seed, kind="relaxed", rules=rules)
    device = Device.open(window, visitor, f"/games/{state['id']}/")
    device.connected()
    return device


def switch(device):
    return device.page.get_by_role("switch", name="Invite an audience")


def note(device):
    return device.page.locator("#audience-note")


def is_listed(visitor, device):
    return device.kept["id"] in [game["id"] for game in visitor.get("games").json()["games"]]


def test_a_guest_invites_an_audience_for_this_game_and_the_next(site, window):
    device, stranger = playing(window, site.guest()), site.guest()
    device.go_on(1)
    device.is_saved()
    expect(switch(device)).not_to_be_checked()
    tile = window(stranger, "/watch/").locator(f'[data-game="{device.kept["id"]}"]')
    assert not is_listed(stranger, device)

    switch(device).press("Space")
    expect(note(device)).to_have_text("Audience invited")
    expect(tile).to_contain_text("Relaxed")
    spectator = Table.open(window, stranger, device.kept)
    following = device.start("New deal", agree="New deal")
    expect(switch(device)).to_be_checked()
    expect(spectator.page).to_have_url(re.compile(following))
    device.go_on(1)
    expect(tile := tile.page.locator(f'[data-game="{following}"]')).to_be_visible()

    switch(device).press("Space")
    expect(tile).to_have_count(0)
    device.start("New deal", agree="New deal")
    expect(switch(device)).not_to_be_checked()


def test_a_game_that_the_browser_dealt_is_watched_move_by_move(make_site, window):
    site = make_site()
    device = playing(window, ada := site.player())
    switch(device).press("Space")
    site.stop()
    device.page.goto("/")
    device.start()
    device.pin_deal(SEED)
    expect(switch(device)).to_be_checked()
    expect(device.mark).to_contain_text("Offline")
    expect(note(device)).to_be_hidden()

    site.start()
    device.is_saved()
    expect(note(device)).to_have_text("Audience invited")
    device.go_on(1)
    tv = window(site.guest(), f"/tv/?player={ada.name}")
    socket = site.guest().socket(f"games/{device.kept['id']}")
    for version in (2, 3, 4):
        device.go_on(1)
        assert socket.state(version)["version"] == version
    expect(tv.locator("#open")).to_have_attribute("href", f"/games/{device.kept['id']}/")
    switch(device).press("Space")
    expect(tv.locator("#open")).not_to_have_attribute("href", re.compile("/games/"))


def test_turned_off_without_a_connection_it_says_so_and_catches_up(site, window):
    device = playing(window, ada := site.player())
    device.go_on(1)
    switch(device).press("Space")
    wait_for(lambda: is_listed(ada, device))
    cut_off(device)
    expect(switch(device)).to_be_checked()
    switch(device).press("Space")
    expect(note(device)).to_have_text("May still be listed")
    assert is_listed(ada, device)
    mend(device)
    wait_for(lambda: not is_listed(ada, device))
    expect(note(device)).to_be_empty()


def test_it_follows_another_device_and_an_upload_does_not_turn_it_back(site, window):
    device = playing(window, ada := site.player())
    route = f"games/{device.kept['id']}/audience"
    ada.post(route, {"audience": True})
    expect(switch(device)).to_be_checked()
    cut_off(device)
    device.go_on(2)
    ada.post(route, {"audience": False})
    mend(device)
    device.is_saved()
    expect(switch(device)).not_to_be_checked()
    assert not is_listed(ada, device)


def test_it_never_carries_over_to_the_next_person(site, window):
    device, ada = playing(window, site.guest()), with_password(site, None)

    def next_person_starts():
        device.page.goto("/play/")
        device.start("Play relaxed")
        expect(switch(device)).not_to_be_checked()

    def invite():
        switch(device).press("Space")
        wait_for(lambda: ada.get(f"games/{device.kept['id']}").json()["audience"])

    invite()
    log_in(device, ada.name)
    next_person_starts()
    invite()
    device.page.goto("/")
    device.press("Log out")
    expect(device.page.get_by_role("link", name="Log in").first).to_be_visible()
    next_person_starts()


def test_it_says_when_the_site_is_private_or_the_account_hides_its_games(make_site, window):
    site = make_site(KINGSITE_PRIVATE="on")
    device = playing(window, site.player())
    switch(device).press("Space")
    expect(note(device)).to_have_text("Only members can watch")
    with site.database():
        Player.objects.update(listed=False)
    device.page.reload()
    expect(note(device)).to_have_text("Your account hides all its games")


@pytest.mark.parametrize("rules", Rules)
def test_a_spectator_sees_hints_undos_and_a_stuck_game_and_plays_its_deal(site, window, rules):
    device = playing(window, site.player(), rules, CARELESS_LOSES)
    table = Table.open(window, site.guest(), device.kept)
    play = table.page.get_by_role("button", name="Play this deal")
    device.press("Hint")
    table.reaches(1)
    expect(play).to_be_visible()
    while not (position := device.position).is_over:
        device.move([careless(position.view)])
    expect(table.verdict).to_have_text("Stuck")
    expect(play).to_be_visible()
    device.press("Undo")
    expect(table.status).not_to_contain_text("Stuck")
    assert table.board() == list(device.position.board)

    play.click()
    expect(table.page.locator("#game.is-own")).to_have_attribute("data-connection", "open")
    kept = Device(table.page, has_worker=False).kept
    assert (kept["seed"], kept["rules"], kept["actions"]) == (CARELESS_LOSES, rules, [])


def test_the_same_deal_starts_again_without_a_connection(site, window):
    device = playing(window, site.player())
    first = device.kept["id"]
    device.go_on(1)
    cut_off(device)
    device.press("Give up")
    device.page.get_by_role("alertdialog").get_by_role("button", name="Give up").press("Enter")
    assert device.start("Same deal") != first
    assert device.kept["seed"] == SEED
