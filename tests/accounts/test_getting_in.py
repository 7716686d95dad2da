"""Addresses, reset links and a private site. Each against a real server on loopback."""

import email
import email.policy
import re

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress

from game.accounts.services import make_token
from game.models import Invitation, Race, Text
from game.moderation.services import set_locked
from tests.plays import WON
from tests.support import walk
from tests.support.accounts import (
    NEW_PASSWORD,
    PASSWORD,
    account_of,
    send,
    send_confirmed,
    with_password,
)
from tests.support.groups import club_of, tournament_of
from tests.support.parties import host_party
from tests.support.programs import free_port, wait_for

pytestmark = pytest.mark.one_stack("it is about other servers than the database")


def set_password(site, link):
    guest = site.guest()
    page = guest.http.get(link, follow_redirects=True)
    send(guest, page.url.path, **NEW_PASSWORD)
    return account_of(guest)


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def link(self, number):
        wait_for(lambda: len(self) >= number, what="a mail")
        return re.search(r"http\S+", self[number - 1].get_content())[0]

    def to(self, start, number):
        """The text of that mail, counted from 1, among those to an address that starts so."""

        def theirs():
            return [mail for mail in self if mail["To"].startswith(start)]

        wait_for(lambda: len(theirs()) >= number, what="a mail")
        return theirs()[number - 1].get_content()


@pytest.fixture
def mailbox():
    server = Controller(box := Mailbox(), hostname="127.0.0.1", port=free_port())
    box.url = f"smtp://127.0.0.1:{server.port}"
    server.start()
    yield box
    server.stop()


def test_an_address_is_confirmed_and_then_resets_the_password_once(make_site, mailbox):
    env = {"KINGSITE_EMAIL_FROM": "Kings <kings@example.org>", "KINGSITE_RATE_LIMITS": "on"}
    site = make_site(EMAIL_URL=mailbox.url, KINGSITE_NAME="Könige & Co", **env)
    ada, guest = with_password(site, "ada"), site.guest()
    assert "takes mail from Kings" in site.run("doctor", "--url", site.url).stdout

    def ask(address, **headers):
        answer = send(guest, "/accounts/password/reset/", headers, email=address)
        return answer.status_code, answer.headers.get("Location")

    send_confirmed(
        ada, "/accounts/email/", {"Accept-Language": "de"}, action_add="", email=" Ada@Example.org "
    )
    unconfirmed, link = ask("ada@example.org"), mailbox.link(1)
    assert mailbox[0]["Subject"] == "Bestätige deine Adresse für Könige & Co"
    send(ada, link)
    assert "example.org" not in guest.http.get("/players/ada/").text
    assert ada.http.get("/settings/games.json").json()["addresses"][0]["verified"]

    assert ask("nobody@example.org") == unconfirmed == ask("ADA@example.org", Host="192.0.2.1")
    link = mailbox.link(2)
    assert link.startswith(f"{site.url}/")
    assert [mail["To"] for mail in mailbox] == ["ada@example.org"] * 2
    assert [set_password(site, link) for _ in range(2)] == ["ada", None]
    assert account_of(ada) is None
    assert ask("ada@example.org")[0] == 302
    refused = send(guest, "/accounts/password/reset/", email="ada@example.org")
    assert (refused.status_code, "three links an hour" in refused.text) == (429, True)


def test_each_change_of_an_address_takes_the_password_and_the_owner_is_told(make_site, mailbox):
    site = make_site(EMAIL_URL=mailbox.url, KINGSITE_RATE_LIMITS="on")
    ada, path = with_password(site, "ada"), "/accounts/email/"

    def stored():
        with site.database():
            return list(EmailAddress.objects.order_by("pk").values_list("email", "verified"))

    def at_another_browser():
        send(other := site.guest(), "/accounts/login/", login="ada", password=PASSWORD)
        return other

    assert 'type="email"' in ada.http.get(path).text
    send_confirmed(ada, path, action_add="", email="ada@xn--mller-kva.example")
    send(ada, mailbox.link(1))
    left_open, own = at_another_browser(), ("ada@müller.example", True)
    for form in (
        {"action_add": "", "email": "eve@example.org"},
        {"action_remove": "", "email": own[0]},
    ):
        assert "/reauthenticate/" in send(left_open, path, **form).headers["Location"]
    assert stored() == [own]

    send(ada, path, action_add="", email="eve@example.org")
    assert "eve@example.org was named" in mailbox.to("ada@", 2)
    pending = re.search(r"http\S+", mailbox.to("eve@", 1))[0]
    answers = [send(ada, path, action_send="", email="eve@example.org") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [302, 302, 429]
    assert "three links an hour" in answers[-1].text

    send(ada, "/accounts/password/change/", oldpassword=PASSWORD, **NEW_PASSWORD)
    assert "The password is changed" in mailbox.to("ada@", 5)
    assert "has been used, or has expired" in site.guest().http.get(pending).text
    assert stored() == [own]

    send(ada, path, action_add="", email="new@example.org\u202c")
    send(ada, re.search(r"http\S+", mailbox.to("new@", 1))[0])
    assert "new@example.org has replaced" in mailbox.to("ada@", 7)
    send(ada, path, action_remove="", email="new@example.org")
    assert "This address was removed" in mailbox.to("new@", 2)
    answers = [send(ada, path, action_add="", email=f"{n}@example.org") for n in range(5)]
    assert "ten mails an hour" in answers[-1].text


def test_without_mail_a_command_gives_a_link_that_works_once(site):
    ada = site.player()
    assert site.guest().http.get("/accounts/password/reset/").status_code == 404
    link = site.run("resetlink", ada.name.upper()).stdout.strip()
    assert link.startswith(f"{site.url}/")
    assert [set_password(site, f"{link}).") for _ in range(2)] == [ada.name.lower(), None]
    assert "No player has that name" in site.run("resetlink", "nobody at all").stderr


def test_a_private_site_shows_a_stranger_nothing_and_takes_the_invited(make_site):
    site = make_site(KINGSITE_PRIVATE="on")
    ada, stranger = site.player("ada"), site.guest()
    ada.http.get("/"), stranger.http.get("/accounts/login/")
    game, race = ada.play(ada.start(WON["seed"]), WON["steps"][:3]), ada.post("races").json()
    club, cup, party = club_of(ada), tournament_of(ada), host_party(ada)
    with site.database():
        Text.objects.create(kind="imprint", language="de", body="Impressum")
        Text.objects.create(kind="notice", language="en", body="Evening with ada")
        invitation, token = Invitation.objects.create(), make_token(player=ada.account)
    values = walk.PLAIN | {"game_id": [game["id"]], "other_id": [game["id"]], "name": ["ada"]}
    values |= {"race_id": [race["id"]], "club_id": [club["id"]], "tournament_id": [cup["id"]]}
    values |= {"party_id": [party["id"]], "code": [party["code"]]}

    shown, csrf = set(), {"X-CSRFToken": stranger.http.cookies["csrftoken"]}
    for path in walk.paths(values):
        for method in ("GET", "POST"):
            answer = stranger.http.request(method, path, headers=csrf)
            assert not re.search(r"\bada\b|Tuesday|Evening|\"board\"", answer.text), path
            to_login = answer.headers.get("Location", "").startswith("/accounts/login/")
            if not (to_login or answer.status_code in (403, 404, 405)):
                shown.add(path)
    assert shown == {
        *("/healthz", "/robots.txt", "/imprint/", "/stamp/", "/language/", "/language/de.0.js"),
        *("/accounts/login/", "/accounts/signup/", "/accounts/inactive/"),
        "/accounts/password/reset/key/1-none/",
    }
    assert stranger.http.get("/robots.txt").text.endswith("Disallow: /\n")
    for path in walk.socket_paths(values):
        refused = stranger.socket(path)
        assert (refused.receive()["code"], refused.close_code()) == ("forbidden", 4403)
        assert ada.socket(path).receive()["type"] != "error"
    assert site.guest(Authorization=f"Bearer {token}").get("games").status_code == 200

    def signs_up(name, link):
        address = site.guest().http.get(link, follow_redirects=True).url
        if link.startswith("/clubs/"):
            address = f"/accounts/signup/?next={link}"
        send(other_browser := site.guest(), address, username=name, **NEW_PASSWORD)
        return account_of(other_browser) == name

    assert not signs_up("bob", "/invitations/AAAAAAAAAAAA/")
    assert not signs_up("bob", f"/clubs/{club['id']}/join/{club['invite']}/")
    assert signs_up("bob", f"/invitations/{invitation.code}/).")
    with site.database():
        set_locked(player=ada.account, locked=True)
        assert not Race.objects.filter(pk=race["id"]).exists()
