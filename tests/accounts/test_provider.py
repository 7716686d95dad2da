"""Logging in through OpenID Connect, against a provider on loopback."""

import json
from contextlib import contextmanager
from datetime import timedelta

import httpx
import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.sessions.models import Session
from django.utils import timezone
from oidc_provider_mock import run_server_in_thread

from game.models import Invitation, Player, Token
from game.runtime.issuers import issuer_at
from kingsite.config.admission import read_admission
from kingsite.config.values import BadSetting
from tests.support.accounts import (
    NEW_PASSWORD,
    PASSWORD,
    account_of,
    send,
    token_in,
    with_password,
)
from tests.support.programs import free_port
from tests.support.site import LOOPBACK

pytestmark = pytest.mark.one_stack("it is about other servers than the database")

LOGIN = "/accounts/oidc/sso/login/"


@contextmanager
def running_provider(**options):
    """Its `described` replaces parts of its discovery document, and None removes one."""
    with run_server_in_thread(port=free_port(), **options) as server:
        server.url, server.described = f"http://localhost:{server.server_port}", {}
        names = {"URL": server.url, "CLIENT_ID": "kings", "SECRET": "hunter2", "NAME": "School"}
        server.env = {f"KINGSITE_OIDC_{name}": value for name, value in names.items()}

        @server.app.after_request
        def describe(response):
            if response.is_json and "jwks_uri" in response.json:
                whole = response.json | server.described
                response.data = json.dumps({key: it for key, it in whole.items() if it})
            return response

        yield server


@pytest.fixture
def provider():
    with running_provider() as server:
        yield server


def come_from(visitor, subject, start=LOGIN):
    """Logs in at the provider, and returns the page that it ends on."""
    there = send(visitor, start).headers["Location"]
    back = httpx.post(there, data={"sub": subject}, **LOOPBACK).headers["Location"]
    return visitor.http.get(back, follow_redirects=True)


def signed_up(site, subject, name):
    send(visitor := site.guest(), come_from(visitor, subject).url, username=name)
    assert account_of(visitor) == name
    return visitor


def opens(site, subject):
    come_from(visitor := site.guest(), subject)
    return account_of(visitor)


def restart(site, **env):
    site.stop()
    site.env |= env
    site.start()


def test_one_setting_makes_a_site_private():
    oidc = {
        f"KINGSITE_OIDC_{part}": "https://example.org" for part in ("URL", "CLIENT_ID", "SECRET")
    }
    private = {"KINGSITE_PRIVATE": "on"}
    modes = [read_admission(given).signup for given in ({}, oidc, private, private | oidc)]
    assert modes == ["open", "open", "invite", "provider"]
    with pytest.raises(BadSetting, match="needs a provider"):
        read_admission({"KINGSITE_SIGNUP": "provider"})
    with pytest.raises(BadSetting, match="https"):
        read_admission(oidc | {"KINGSITE_OIDC_URL": "http://login.example.org"})


@pytest.mark.parametrize(
    "url",
    [
        "https://example.org/Five/",
        "HTTPS://Example.org:443/Five",
        "https://example.org/Five/.well-known/openid-configuration",
    ],
)
def test_each_spelling_of_a_providers_address_names_one_issuer(url):
    assert issuer_at(url) == "https://example.org/Five"


def test_an_account_is_the_issuer_and_its_id_whatever_its_name_and_address(make_site, provider):
    site = make_site(**provider.env)
    ada, guest = site.player("ada"), site.guest()
    claims = {"preferred_username": "ada", "email": "ada@example.org", "email_verified": True}
    httpx.put(f"{provider.url}/users/one", json=claims, **LOOPBACK)
    httpx.put(f"{provider.url}/users/two", json={"preferred_username": "eve@b.org"}, **LOOPBACK)
    assert "eve" not in come_from(site.guest(), "two").text.split('name="username"')[1][:60]
    with site.database():
        EmailAddress.objects.create(user=ada.account, email=claims["email"], verified=True)
        form = come_from(guest, "one")
        assert 'value="ada"' in form.text
        assert "That name is taken" in send(guest, form.url, username="ada").text
        send(guest, form.url, username="Adele")
        assert account_of(guest) == opens(site, "one") == "adele"
        assert (Player.objects.get(name="Adele").email, EmailAddress.objects.count()) == ("", 1)
        assert SocialAccount.objects.get().extra_data == {}

    with running_provider() as other:
        restart(site, **other.env)
        assert opens(site, "one") is None
        assert f"There are: {provider.url}" in site.run("rebind", "unknown").stderr
        assert "1 more" in site.run("rebind", f"{provider.url}/").stdout
        assert opens(site, "one") == "adele"


def test_connecting_and_disconnecting_take_the_password(make_site, provider):
    site = make_site(**provider.env)
    ada = with_password(site, "ada")
    question = come_from(ada, "one", f"{LOGIN}?process=connect")
    assert (question.url.path, opens(site, "one")) == ("/accounts/reauthenticate/", None)
    send(ada, question.url, password=PASSWORD)
    assert opens(site, "one") == "ada"
    assert "Connected with School since" in ada.http.get("/settings/").text

    come_from(left_open := site.guest(), "one")
    with site.database():
        connection = SocialAccount.objects.get().pk
    question = send(left_open, "/accounts/provider/", account=connection).headers["Location"]
    assert opens(site, "one") == "ada"
    send(left_open, question, password=PASSWORD)
    assert opens(site, "one") is None
    assert "Connect with School" in ada.http.get("/settings/").text


def test_an_account_without_a_password_confirms_at_its_provider(make_site, provider, monkeypatch):
    site = make_site(**provider.env)
    ada, _bob = signed_up(site, "one", "ada"), signed_up(site, "two", "bob")
    for path in ("/accounts/password/set/", "/accounts/delete/", "/settings/tokens/"):
        question = send(ada, path, **({} if "tokens" in path else NEW_PASSWORD)).headers["Location"]
        assert question.startswith("/accounts/reauthenticate/provider/")
    assert "Log in with School again" in ada.http.get(question).text
    assert "prompt=login" in send(ada, question).headers["Location"]
    assert "belongs to another account" in come_from(ada, "two", question).text
    with monkeypatch.context() as patch:
        # The provider has let them through on a login of half a minute ago.
        earlier = int(timezone.now().timestamp()) - 30
        patch.setattr(
            "oidc_provider_mock._storage.AuthorizationCode.get_auth_time", lambda _: earlier
        )
        assert "did not ask who you are" in come_from(ada, "one", question).text
    with site.database():
        assert not Token.objects.exists()
    assert token_in(come_from(ada, "one", question))

    send(ada, "/accounts/password/set/", **NEW_PASSWORD)
    assert (account_of(ada), opens(site, "one")) == ("ada", "ada")
    send(ada, "/accounts/password/change/", oldpassword=PASSWORD, **NEW_PASSWORD)
    assert (account_of(ada), opens(site, "one")) == ("ada", None)


def test_a_school_admits_its_providers_people_and_no_longer(make_site, provider):
    mail = f"smtp://127.0.0.1:{free_port()}"
    site = make_site(KINGSITE_PRIVATE="on", EMAIL_URL=mail, **provider.env)
    with site.database():
        invited = f"/accounts/signup/?next=/invitations/{Invitation.objects.create().code}/"
    stranger = site.guest()
    assert "Log in with School" in send(stranger, invited, username="eve", **NEW_PASSWORD).text
    assert account_of(stranger) is None

    ada = signed_up(site, "one", "ada")
    token = token_in(come_from(ada, "one", send(ada, "/settings/tokens/").headers["Location"]))
    bot = site.guest(Authorization=f"Bearer {token}")
    assert "password" not in ada.http.get("/settings/").text
    refusal = "cannot have a password"
    assert refusal in send(ada, "/accounts/password/set/", **NEW_PASSWORD).text
    assert refusal in site.run("resetlink", "ada").stderr
    with site.database():
        account = SocialAccount.objects.get()
        send(ada, "/accounts/provider/", account=account.pk)
        assert SocialAccount.objects.exists()
        latest = Session.objects.latest("expire_date").expire_date
        assert latest <= timezone.now() + timedelta(hours=12)

    # An older version let such an account have a password.
    bob = with_password(site, "bob")
    with site.database():
        SocialAccount.objects.create(user=bob.account, provider=provider.url, uid="two")
    send(stranger, "/accounts/login/", login="bob", password=PASSWORD)
    assert account_of(stranger) is None

    sockets = [visitor.socket("lobby") for visitor in (ada, bob, bot)]
    assert all(socket.receive()["type"] != "error" for socket in sockets)
    with site.database():
        SocialAccount.objects.update(last_login=timezone.now() - timedelta(hours=12))
    assert all(socket.close_code() for socket in sockets)
    assert (account_of(ada), account_of(bob)) == (None, None)
    assert "logged in with School" in bot.get("games").text
    assert opens(site, "one") == "ada"
    assert bot.get("games").status_code == 200

    with site.database():
        SocialAccount.objects.update(provider="https://former.example.org")
    assert bot.get("games").status_code == 403
    assert "/password/reset/key/" in site.run("resetlink", "ada").stdout


def test_an_invitation_carries_on_through_the_provider(make_site, provider):
    site = make_site(KINGSITE_SIGNUP="invite", **provider.env)
    assert "Signing up is not open" in come_from(site.guest(), "one").text
    with site.database():
        code = Invitation.objects.create().code
    start, guest = f"{LOGIN}?next=/invitations/{code}/", site.guest()
    leaving = send(guest, start)
    assert "Max-Age=3600" in leaving.headers["Set-Cookie"]
    there = leaving.headers["Location"]
    cancelled = f"{LOGIN}callback/?error=access_denied&state={httpx.URL(there).params['state']}"
    assert code in guest.http.get(cancelled).headers["Location"]
    form = come_from(guest, "one", start)
    assert code in site.guest().http.get(form.url).headers["Location"]
    send(guest, form.url, username="ada")
    with site.database():
        assert Player.objects.get().invitation == code


def test_providers_differ_and_what_is_wrong_with_one_is_named(make_site):
    def doctor():
        lines = site.run("doctor", "--url", site.url).stdout.splitlines()
        return next(line for line in lines if "provider" in line)

    with running_provider(require_client_registration=True) as provider:
        site = make_site(KINGSITE_SIGNUP="provider", **provider.env)
        options = {"redirect_uris": [f"{site.url}{LOGIN}callback/"]}
        client = httpx.post(f"{provider.url}/oauth2/clients", json=options, **LOOPBACK).json()
        assert client["token_endpoint_auth_method"] == "client_secret_basic"
        restart(site, KINGSITE_OIDC_CLIENT_ID=client["client_id"])
        assert "could not be completed" in come_from(site.guest(), "one").text
        assert ("invalid_client" in site.log, "hunter2" in site.log) == (True, False)
        assert "invalid_client: check" in doctor()

        restart(site, KINGSITE_OIDC_SECRET=client["client_secret"])
        assert "It must allow" in doctor()
        provider.described = {"userinfo_endpoint": None}
        signed_up(site, "one", "ada")
        for issuer, cause in [
            ("https://login.example.org/{tenantid}/v2.0", "your own tenant"),
            ("http://login.example.org", "lacks https"),
        ]:
            provider.described = {"issuer": issuer}
            assert send(site.guest(), LOGIN).status_code == 502
            assert cause in doctor()
            assert cause in site.log
    assert "could not be completed" in send(site.guest(), LOGIN).text
