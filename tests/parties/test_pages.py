"""The forms for joining a party, and what its page is sent with."""

import json
import re

import pytest
from django.test import Client

from game.models import Party, Player, Seat
from game.parties.suggestions import suggest_name
from tests.support.parties import best, do, host_party, join, play_deal, read, running_party
from tests.support.reading import link, text_of

pytestmark = pytest.mark.django_db(transaction=True)


def names():
    return list(Seat.objects.order_by("id").values_list("name", flat=True))


def field(page, name):
    """The markup of the visible input with this name, or None."""
    found = re.search(rf'<input id="{name}"[^>]*>', page.text)
    return found and found[0]


def note(page, name):
    return text_of(re.search(rf'<div id="{name}-notes">(.*?)</div>', page.text)[1])


def boot(page):
    return json.loads(re.search(r'<script id="boot"[^>]*>(.*?)</script>', page.text)[1])


@pytest.fixture
def ada(people):
    return people[0]


@pytest.fixture
def bob(people):
    return people[1]


@pytest.fixture
def party(ada):
    return host_party(ada)


def test_a_code_in_any_case_and_spacing_and_a_name_give_a_seat(client, party):
    typed = f" {party['code'][:3]} {party['code'][3:]}".lower()
    page = client.post("/join/", {"code": typed, "name": " Zoë "}, follow=True)
    assert page.redirect_chain == [(f"/parties/{party['id']}/", 302)]
    assert boot(page)["me"]["name"] == "Zoë"


def test_a_scanned_code_asks_only_for_the_name_and_seats_nobody(client, party):
    page = client.get("/join/", {"code": party["code"].lower()}, follow=True)
    assert page.redirect_chain == [(f"/join/{party['code']}/", 302)]
    assert field(page, "name")
    assert (field(page, "code"), names()) == (None, [])


def test_an_accounts_name_is_filled_in_as_it_is_written(bob, party):
    Player.objects.filter(username="bob").update(name="BoB")
    assert 'value="BoB"' in field(bob.http.get(f"/join/{party['code']}/"), "name")


@pytest.mark.parametrize("typed", ["anna lena", " anna \u00a0lena ", "anna - lena"])
def test_spaces_in_a_name_become_a_hyphen(client, party, typed):
    client.post(f"/join/{party['code']}/", {"name": typed})
    assert names() == ["anna-lena"]


def test_no_name_is_asked_for_where_names_are_given_out(client, ada):
    address = f"/join/{host_party(ada, given_names=True)['code']}/"
    assert field(client.get(address), "name") is None
    assert boot(client.post(address, follow=True))["me"]["name"]


def test_someone_with_a_seat_goes_straight_to_it(client, party):
    address = f"/join/{party['code']}/"
    client.post(address, {"name": "Anna"})
    for answer in (client.get(address), client.post(address, {"name": "Other"})):
        assert answer.url == f"/parties/{party['id']}/"
    assert names() == ["Anna"]
    assert link(client.get("/join/"), "Back to your party") == f"/parties/{party['id']}/"


@pytest.mark.parametrize("address", ["/join/", "/parties/open/join/"])
def test_a_strangers_double_tap_takes_one_seat(party, address):
    first, second = Client(), Client()
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', first.get("/join/").text)[1]
    # The second request leaves before the first has brought a session.
    second.cookies["csrftoken"] = first.cookies["csrftoken"].value
    form = f"csrfmiddlewaretoken={token}&code={party['code']}&name=Anna"
    for client in (first, second):
        page = client.post(address, form, "application/x-www-form-urlencoded", follow=True)
        assert boot(page)["me"]
    assert Seat.objects.filter(advisor=None).count() == 1


def test_a_wrong_code_is_explained_beside_its_field_and_nothing_typed_is_lost(client):
    page = client.post("/join/", {"code": '"><b>', "name": "Anna"}, follow=True)
    assert page.redirect_chain == [("/join/", 302)]
    assert note(page, "code").startswith("No party has this code")
    assert 'value="&quot;&gt;&lt;b&gt;"' in field(page, "code")
    assert 'value="Anna"' in field(page, "name")
    assert 'value=""' in field(client.get("/join/"), "name")
    assert note(client.get("/join/CCCCCC/"), "code").startswith("No party has this code")


@pytest.mark.parametrize(
    ("typed", "why", "offered"),
    [("Anna M.", "but not “.”", "Anna-M"), ("mia", "has that name", "mia2")],
)
def test_a_refused_name_is_kept_and_a_near_one_is_offered(client, bob, party, typed, why, offered):
    join(bob, party, "Mia")
    address = f"/join/{party['code']}/"
    page = client.post(address, {"name": typed}, follow=True)
    assert page.redirect_chain == [(address, 302)]
    assert why in note(page, "name")
    assert f'value="{typed}"' in field(page, "name")
    assert f"Join as {offered}" in text_of(page)
    client.post(address, {"name": re.search(r'"hidden" name="name" value="(.*?)"', page.text)[1]})
    assert names() == ["Mia", offered]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Anna M.", "Anna-M"),
        ("D\u2019Arcy 🎉", "DArcy"),
        ("Jan - Ole", "Jan-Ole"),
        ("Q", "Q2"),
        ("Maximilian Alexander von Berg", "Maximilian-Alexander-von"),
        ("Tom!", "Tom2"),
        ("Anna", None),
        ("🎉", None),
        ("Admin!", None),
    ],
)
def test_the_name_that_is_offered(typed, offered):
    assert suggest_name(typed, beside=["Tom"]) == offered


def test_a_pasted_page_of_text_is_refused_in_a_cookie_that_browsers_keep(client, party):
    answer = client.post("/join/", {"code": "🎉" * 5000, "name": "🎉" * 5000})
    assert len(answer.cookies.output()) < 4096
    assert note(client.get(answer.url), "code").startswith("No party has this code")


@pytest.mark.parametrize("why", ["no new players", "removed you", "is over", "is full"])
def test_no_name_is_asked_for_where_there_is_no_seat(client, ada, party, why, monkeypatch):
    address = f"/join/{party['code']}/"
    join(ada, party)
    if why == "no new players":
        do(ada, party, "options", door_open=False)
    elif why == "removed you":
        seat = boot(client.post(address, {"name": "Anna"}, follow=True))["me"]["seat"]
        do(ada, party, f"seats/{seat}/remove")
    elif why == "is over":
        do(ada, party, "start")
        do(ada, party, "end")
    else:
        monkeypatch.setattr(Party, "MOST_PLAYERS", 1)
    for page in (client.get(address), client.post(address, {"name": "Anna!"}, follow=True)):
        assert why in text_of(page)
        assert field(page, "name") is None
        assert ("Try again" in text_of(page)) == (why != "removed you")


def test_only_its_host_finds_a_party_on_their_profile(client, ada, bob):
    party = running_party(ada, bob)
    assert party["id"] not in ada.http.get("/players/ada/").text
    do(ada, party, "end")
    own = ada.http.get("/players/ada/")
    assert link(own, "Results") == f"/parties/{party['id']}/wall/?results"
    assert "1 player " in text_of(own)
    for other in (bob.http, client):
        assert party["id"] not in other.get("/players/ada/").text


@pytest.mark.parametrize("page", ["", "wall/"])
def test_a_link_to_the_results_is_the_live_page_until_the_room_goes_on(ada, bob, page):
    party = do(ada, running_party(ada, bob), "end")
    address = f"/parties/{party['id']}/{page}"
    assert bob.http.get(f"{address}?results").url == address
    following = do(ada, party, "again")
    results = bob.http.get(f"{address}?results")
    assert link(results, "To the next party") == f"/parties/{following['id']}/{page}"
    assert party["id"] not in bob.http.get(f"/parties/{following['id']}/wall/").text


def test_only_the_host_gets_the_controls_and_looking_takes_no_seat(client, ada, party):
    address = f"/parties/{party['id']}/"
    assert "host-controls" in ada.http.get(address).text
    assert "host-controls" not in client.get(address).text
    assert names() == []
    Party.objects.all().delete()
    assert client.get(address).status_code == 404


def test_a_games_page_leads_only_its_player_back_to_the_party(client, ada, bob):
    party = running_party(ada, bob)
    play_deal(party, {bob: best})
    address = f"/games/{read(bob, party)['game']}/"
    own = bob.http.get(address)
    assert link(own, "To the party") == f"/parties/{party['id']}/"
    assert "New deal</button>" not in own.text
    assert "Same deal</button>" not in own.text
    assert party["id"] not in client.get(address).text
