"""Mail, a provider, and sites that are not open to all. Each against a real server on loopback."""

import email
import email.policy
import re
import socket
from datetime import timedelta

import httpx
import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.utils import timezone
from oidc_provider_mock import run_server_in_thread

from game.models import ErrorCount, Invitation, Player, Race, Text
from game.services.moderation import set_locked
from game.services.tokens import make_token
from tests.plays import WON
from tests.support import walk
from tests.support.groups import club_of, tournament_of
from tests.support.programs import free_port, wait_for
from tests.support.site import LOOPBACK

pytestmark = pytest.mark.one_stack("it is about other servers than the database")

PASSWORD = dict.fromkeys(("password1", "password2"), "four kings abroad")


def send(visitor, path, headers=None, **form):
    visitor.http.get("/accounts/login/")
    csrf = {"X-CSRFToken": visitor.http.cookies["csrftoken"], **(headers or {})}
    return visitor.http.post(path, data=form, headers=csrf)


def account_of(visitor):
    return visitor.http.get("/stamp/").json()["account"]


def set_password(site, link):
    guest = site.guest()
    page = guest.http.get(link, follow_redirects=True)
    send(guest, page.url.path, **PASSWORD)
    return account_of(guest)


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def link(self, number):
        wait_for(lambda: len(self) >= number, what="a mail")
        return re.search(r"http\S+", self[number - 1].get_content())[0]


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
    ada, guest = site.player("ada"), site.guest()
    assert "takes mail from Kings" in site.run("doctor", "--url", site.url).stdout

    def ask(address, **headers):
        answer = send(guest, "/accounts/password/reset/", headers, email=address)
        return answer.status_code, answer.headers.get("Location")

    send(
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
    assert [ask("ada@example.org")[0] for _ in range(2)] == [302, 429]


def test_a_silent_mail_server_stalls_nobody_and_a_failure_is_logged_and_counted(make_site):
    with socket.create_server(("127.0.0.1", free_port())) as silent:
        site = make_site(EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        ada = site.player()
        assert send(ada, "/accounts/email/", action_add="", email="ada@example.org").is_redirect
        assert "not sent" not in site.log
        silent.settimeout(30)
        silent.accept()[0].close()
    wait_for(lambda: "A mail was not sent" in site.log)
    assert "example.org" not in site.log
    with site.database():
        wait_for(lambda: ErrorCount.objects.filter(count=1).exists())


def test_without_mail_a_command_gives_a_link_that_works_once(site):
    ada = site.player()
    assert site.guest().http.get("/accounts/password/reset/").status_code == 404
    link = site.run("resetlink", ada.name.upper()).stdout.strip()
    path = link.removeprefix("http://127.0.0.1:8000")
    assert [set_password(site, path) for _ in range(2)] == [ada.name.lower(), None]
    assert "No player has that name" in site.run("resetlink", "nobody at all").stderr


@pytest.fixture
def provider():
    with run_server_in_thread(port=free_port()) as server:
        url = f"http://localhost:{server.server_port}"
        names = {"URL": url, "CLIENT_ID": "kings", "SECRET": "hunter2", "NAME": "School"}
        yield {f"KINGSITE_OIDC_{name}": value for name, value in names.items()}


def come_from(visitor, subject, query=""):
    """Logs in at the provider, and returns the page that it ends on."""
    there = send(visitor, f"/accounts/oidc/sso/login/{query}").headers["Location"]
    back = httpx.post(there, data={"sub": subject}, **LOOPBACK).headers["Location"]
    return visitor.http.get(back, follow_redirects=True)


def test_a_providers_account_is_its_own_whatever_its_name_and_address(make_site, provider):
    site = make_site(KINGSITE_PRIVATE="on", **provider)
    ada, guest = site.player("ada"), site.guest()
    claims = {"preferred_username": "ada", "email": "ada@example.org", "email_verified": True}
    httpx.put(f"{provider['KINGSITE_OIDC_URL']}/users/one", json=claims, **LOOPBACK)
    with site.database():
        EmailAddress.objects.create(user=ada.account, email=claims["email"], verified=True)
        assert "Log in with School" in guest.http.get("/accounts/login/").text
        form = come_from(guest, "one").url.path
        assert "That name is taken" in send(guest, form, username="ada").text
        assert account_of(guest) is None
        send(guest, form, username="Adele")
        come_from(again := site.guest(), "one")
        assert account_of(guest) == account_of(again) == "adele"
        assert (Player.objects.get(name="Adele").email, EmailAddress.objects.count()) == ("", 1)

        come_from(ada, "two", "?process=connect")
        come_from(again := site.guest(), "two")
        assert account_of(again) == "ada"
        assert [each.extra_data for each in SocialAccount.objects.all()] == [{}, {}]
        send(guest, "/accounts/delete/")
        assert SocialAccount.objects.get().user == ada.account


def test_a_closed_site_takes_nobody_and_says_so_when_its_provider_is_away(make_site, provider):
    site = make_site(KINGSITE_SIGNUP="closed", **provider)
    guest = site.guest()
    assert "Sign up" not in guest.http.get("/").text
    assert "Signing up is not open" in come_from(guest, "one").text
    assert "not open" in send(guest, "/accounts/signup/", username="ada", **PASSWORD).text
    site.stop()
    site.env["KINGSITE_OIDC_URL"] = f"http://127.0.0.1:{free_port()}"
    site.start()
    assert "could not be completed" in send(guest, "/accounts/oidc/sso/login/").text
    assert "KINGSITE_OIDC_URL" in site.log


def test_a_private_site_shows_a_stranger_nothing_and_takes_the_invited(make_site):
    site = make_site(KINGSITE_PRIVATE="on", KINGSITE_SIGNUP="invite")
    ada, stranger = site.player("ada"), site.guest()
    ada.http.get("/"), stranger.http.get("/accounts/login/")
    game, race = ada.play(ada.start(WON["seed"]), WON["steps"][:3]), ada.post("races").json()
    club, cup = club_of(ada), tournament_of(ada)
    with site.database():
        Text.objects.create(kind="imprint", language="de", body="Impressum")
        invitation, token = Invitation.objects.create(), make_token(player=ada.account)
    values = walk.PLAIN | {"game_id": [game["id"]], "other_id": [game["id"]], "name": ["ada"]}
    values |= {"race_id": [race["id"]], "club_id": [club["id"]], "tournament_id": [cup["id"]]}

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
        (guest := site.guest()).http.get(link)
        send(guest, "/accounts/signup/", username=name, **PASSWORD)
        return account_of(guest) == name

    assert not signs_up("bob", "/invitations/AAAAAAAAAAAA/")
    assert signs_up("bob", f"/invitations/{invitation.code}/")
    assert signs_up("cy", f"/clubs/{club['id']}/join/{club['invite']}/")
    with site.database():
        Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert not signs_up("dan", f"/invitations/{invitation.code}/")
    assert "no longer valid" in stranger.http.get(f"/invitations/{invitation.code}/").text
    with site.database():
        set_locked(player=ada.account, locked=True)
        assert not Race.objects.filter(pk=race["id"]).exists()
    assert not signs_up("ada2", f"/clubs/{club['id']}/join/{club['invite']}/")
