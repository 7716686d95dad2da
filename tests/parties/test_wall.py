"""The button that makes a party, and what its wall tells a room about getting in."""

import socket
from html import escape
from types import SimpleNamespace

import psutil
import pytest
from django.test import Client

from game.clubs.tags import qr_code
from game.models import Party, SiteOptions
from tests.support.groups import club_of
from tests.support.parties import careless, do, host_party, play_deal, running_party
from tests.support.reading import text_of

pytestmark = pytest.mark.django_db(transaction=True)

SAME_WIFI = "must be on the same Wi-Fi"


@pytest.fixture
def party(people):
    return host_party(people[0])


@pytest.fixture
def addresses(monkeypatch):
    """Gives this computer one network interface for each of these addresses."""

    def give(*hosts):
        found = {host: [SimpleNamespace(family=socket.AF_INET, address=host)] for host in hosts}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)

    return give


@pytest.fixture
def open_port():
    """A port on which this process listens as it does with `--host 0.0.0.0`."""
    with socket.create_server(("0.0.0.0", 0)) as listener:
        yield listener.getsockname()[1]


def wall_of(party, *, arrives_at="127.0.0.1", port=8000, query="", client=None, **headers):
    """`arrives_at` is the server's end of the connection."""
    path = f"/parties/{party['id']}/wall/{query}"
    server = {"SERVER_NAME": arrives_at, "SERVER_PORT": str(port), "HTTP_HOST": "localhost"}
    page = (client or Client()).get(path, **server | headers)
    assert page.status_code == 200
    return page


def assert_invites(page, party, origin):
    assert escape(qr_code(f"{origin}/join/{party['code']}/")) in page.text
    assert f" {origin.partition('//')[2]}/join " in text_of(page)
    assert f"{party['code'][:3]} {party['code'][3:]}" in text_of(page)


def assert_advises(page, advice):
    assert "wall-qr" not in page.text
    assert "/join" not in text_of(page)
    assert advice in text_of(page)


def test_a_stranger_gets_a_wall_with_one_button_and_the_same_one_with_a_second_tap(client):
    first, second = client.post("/parties/new/"), client.post("/parties/new/")
    party = Party.objects.get()
    assert first.url == second.url == f"/parties/{party.id}/wall/"
    assert client.get(f"/api/v1/parties/{party.id}").json()["hosts"]
    assert 'name="robots" content="noindex"' in client.get(first.url).text


def test_following_a_link_makes_no_party(client):
    assert client.get("/parties/new/").status_code == 405
    assert not Party.objects.exists()


def test_only_a_member_hosts_for_a_club(people):
    ada, bob, _ = people
    club = club_of(ada)
    assert bob.http.post("/parties/new/", {"club": club["id"]}).status_code in (403, 404)
    ada.http.post("/parties/new/", {"club": club["id"]})
    assert Party.objects.get().club_id == club["id"]


def test_a_laptop_shows_its_present_address_on_the_network(party, addresses, open_port):
    addresses("127.0.0.1", "169.254.3.4", "10.8.0.2", "192.168.1.5")
    page = wall_of(party, port=open_port)
    assert_invites(page, party, f"http://192.168.1.5:{open_port}")
    assert SAME_WIFI in text_of(page)
    assert 'href="?address=10.8.0.2"' in page.text
    assert "169.254" not in page.text

    addresses("127.0.0.1", "172.20.10.3")
    assert_invites(wall_of(party, port=open_port), party, f"http://172.20.10.3:{open_port}")


@pytest.mark.parametrize(
    ("asked", "shown"), [("10.8.0.2", "10.8.0.2"), ("example.org", "192.168.1.5")]
)
def test_only_another_address_of_this_computer_can_be_chosen(
    party, addresses, open_port, asked, shown
):
    addresses("192.168.1.5", "10.8.0.2")
    page = wall_of(party, port=open_port, query=f"?address={asked}")
    assert_invites(page, party, f"http://{shown}:{open_port}")


def test_a_wall_opened_over_the_network_shows_the_address_that_it_reached(party):
    page = wall_of(party, arrives_at="::ffff:192.168.1.5", HTTP_HOST="laptop.local:8000")
    assert_invites(page, party, "http://192.168.1.5:8000")


def test_a_site_on_loopback_says_how_to_start_it_for_phones(party, addresses):
    addresses("127.0.0.1", "192.168.1.5")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        page = wall_of(party, port=port)
    assert_advises(page, f"kingsite serve --host 0.0.0.0 --port {port}")


def test_a_laptop_without_a_network_says_so(party, addresses, open_port):
    addresses("127.0.0.1")
    assert_advises(wall_of(party, port=open_port), "This computer is on no network.")


def test_a_public_site_shows_its_own_address(party, settings):
    settings.KINGSITE_URL = "https://kings.example.org"
    page = wall_of(party)
    assert_invites(page, party, "https://kings.example.org")
    assert SAME_WIFI not in text_of(page)


@pytest.mark.parametrize("host", ["localhost", "kings.localhost", "127.0.1.1", "[::1]", "0.0.0.0"])
def test_a_site_whose_url_is_local_shows_no_qr_code(party, settings, host):
    settings.KINGSITE_URL = f"http://{host}:8000"
    assert_advises(wall_of(party), "KINGSITE_URL names an address")


def test_a_container_never_shows_its_inner_address(party, settings):
    settings.KINGSITE_PUBLISHED_AT = "http://127.0.0.1:8000"
    assert_advises(wall_of(party, arrives_at="172.17.0.2"), "KINGSITE_PUBLISHED_AT")
    page = wall_of(party, arrives_at="172.17.0.2", HTTP_HOST="192.168.1.5:8000")
    assert_invites(page, party, "http://192.168.1.5:8000")
    settings.KINGSITE_PUBLISHED_AT = "http://192.168.1.9:81"
    assert_invites(wall_of(party, arrives_at="172.17.0.2"), party, "http://192.168.1.9:81")


def test_a_private_site_says_that_players_need_an_account(people, party, settings):
    note = "Players need an account"
    assert note not in text_of(wall_of(party))
    settings.KINGSITE_PRIVATE = True
    assert note in text_of(wall_of(party, client=people[0].http))
    SiteOptions.objects.create(party_guests=True)
    assert note not in text_of(wall_of(party, client=people[0].http))


def test_an_old_wall_leads_to_the_party_that_has_the_code_now(people, client):
    host, ada, _ = people
    first = running_party(host, ada)
    play_deal(first, {ada: careless})
    second = do(host, first, "again")
    assert client.get(f"/parties/{first['id']}/wall/").url == f"/parties/{second['id']}/wall/"


def test_an_unknown_wall_says_what_to_do(client):
    page = client.get("/parties/nothing/wall/")
    assert page.status_code == 404
    assert "Ask its host for the code." in text_of(page)
