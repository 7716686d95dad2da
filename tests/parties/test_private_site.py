"""On a private site, a party's code opens that party and nothing else, if an admin allows it."""

import re

import pytest
from django.test import Client

from game.models import Party, SiteOptions
from tests.plays import WON
from tests.support import walk
from tests.support.parties import do, host_party, join, play_turn, read, running_party

VISIBLE_LINK = r'<(?:a|form) (?![^>]* hidden)[^>]*(?:href|action)="(/[^"]*)"'


def is_open(answer):
    to_login = answer.headers.get("Location", "").startswith("/accounts/login/")
    return not to_login and "This site is private" not in answer.text


def opened_to(visitor, values):
    csrf = {"X-CSRFToken": visitor.http.cookies["csrftoken"]}
    opened = set()
    # Leaving comes last, as it changes what the other addresses answer.
    for path in sorted(walk.paths(values), key=lambda path: path.endswith("/leave")):
        for method in ("GET", "POST"):
            answer = visitor.http.request(method, path, headers=csrf)
            if is_open(answer) and answer.status_code != 404:
                opened.add(path)
    for path in walk.socket_paths(values):
        if visitor.socket(path).receive()["type"] != "error":
            opened.add(f"/ws/{path}/")
    return opened


@pytest.mark.django_db
def test_an_admin_switches_guests_on_and_off_from_the_first_page(admin_client, settings):
    settings.KINGSITE_PRIVATE, stranger = True, Client()
    button = r'href="([^"]+)">Guests in parties: ([a-z ]+)<'
    for form, before in [({"party_guests": "on"}, "not allowed"), ({}, "allowed")]:
        address, shown = re.search(button, admin_client.get("/admin/").text).groups()
        assert shown == before
        assert is_open(stranger.get("/join/")) == (before == "allowed")
        assert ('href="/join/"' in stranger.get("/accounts/login/").text) == (before == "allowed")
        assert admin_client.post(admin_client.get(address).url, form).url == "/admin/"
    assert list(SiteOptions.objects.values_list("party_guests", flat=True)) == [False]


@pytest.mark.both_stacks
def test_a_guest_reaches_their_own_party_and_nothing_else_for_as_long_as_they_may(make_site):
    site = make_site(KINGSITE_PRIVATE="on")
    ada, bob = site.player("ada"), site.player("bob")
    guest, rival, stranger = site.guest(), site.guest(), site.guest()
    for visitor in (ada, bob, guest, rival, stranger):
        visitor.http.get("/accounts/login/", follow_redirects=True)
    party, other = host_party(ada), running_party(bob, bob)
    assert not is_open(guest.post("parties/join", {"code": party["code"], "name": "Kim"}))

    def allow_guests(allowed):
        with site.database():
            SiteOptions.objects.update_or_create(defaults={"party_guests": allowed})

    allow_guests(True)
    join(guest, party, "Kim"), join(rival, party, "Lee")
    do(ada, party, "start"), do(ada, party, "pause")
    own, rivals = (read(each, party) for each in (guest, rival))
    games = [own["game"], rivals["game"], read(bob, other)["game"], ada.start(WON["seed"])["id"]]
    values = walk.PLAIN | dict.fromkeys(("race_id", "club_id", "tournament_id"), ("none",))
    values |= {"party_id": [party["id"], other["id"], "open"], "code": [party["code"]]}
    values |= {"game_id": games, "other_id": games[:1], "name": ["ada"]}

    joining = {"/join/", f"/join/{party['code']}/", "/api/v1/parties/join"}
    for_all = opened_to(stranger, values)
    assert {path for path in for_all if re.search("join|part|game|^/ws/|^/api/", path)} == joining
    pages = [f"/parties/{party['id']}/{rest}" for rest in ("", "wall/")]
    markup = "".join(guest.http.get(path).text for path in (*pages, "/join/", "/join/WRONG/"))
    links = set(re.findall(VISIBLE_LINK, markup))
    assert "/language/" in links
    closed = [link for link in links if not is_open(guest.http.get(link))]
    assert [link for link in closed if not link.startswith("/accounts/login/")] == []

    assert play_turn(guest, party)["waiting"]
    assert opened_to(guest, values) - for_all == {
        *(f"/parties/{party['id']}/{rest}" for rest in ("", "wall/", "results.csv")),
        *(f"/api/v1/parties/{party['id']}{rest}" for rest in ("", "/leave", "/back")),
        *(f"/api/v1/games/{own['game']}{rest}" for rest in ("", "/actions")),
        *(f"/ws/parties/{party['id']}/", f"/ws/games/{own['game']}/"),
    }
    with site.database():
        assert not Party.objects.filter(open_table=True).exists()

    def assert_shut_out(visitor, state, cause):
        paths = [f"parties/{state['id']}", *([f"games/{state['game']}"] if state["game"] else [])]
        sockets = [visitor.socket(path) for path in paths]
        assert all(socket.receive()["type"] != "error" for socket in sockets)
        cause()
        assert {socket.close_code() for socket in sockets} == {4403}
        assert not any(is_open(visitor.get(path)) for path in paths)

    join(guest, party)
    seat = rivals["me"]["seat"]
    assert_shut_out(rival, rivals, lambda: do(ada, party, f"seats/{seat}/remove"))
    while read(ada, party)["status"] == "running":
        do(ada, party, "skip")
    following = do(ada, party, "again")
    assert not is_open(rival.get(f"parties/{following['id']}"))
    assert_shut_out(guest, read(guest, following), lambda: allow_guests(False))
