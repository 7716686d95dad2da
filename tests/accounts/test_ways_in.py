"""Changing an account's ways in takes its password, and a new password ends all the others."""

import re

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client

from game.accounts.adapter import reset_path
from game.accounts.provider import bind_upgraded_accounts
from game.accounts.services import make_token
from game.models import Player, Token
from game.moderation import services as moderation
from game.refusals import Refusal
from tests.support.client import PASSWORD, log_in, sign_up, whoami

pytestmark = pytest.mark.django_db

NEW = {"password1": "vier Damen", "password2": "vier Damen"}


@pytest.fixture
def ada(client):
    """She has just signed up at `client`, and has a confirmed address."""
    sign_up(client, "Ada")
    player = Player.objects.get(name="Ada")
    EmailAddress.objects.create(user=player, email="ada@example.org", verified=True, primary=True)
    return player


def in_sessions():
    return str([session.get_decoded() for session in Session.objects.all()])


def test_a_token_takes_the_password_even_just_after_a_login(client, ada, mailoutbox):
    asked = client.post("/settings/tokens/", {"label": "bot"}, REMOTE_ADDR="192.0.2.7").url
    assert "192.0.2.7" not in in_sessions()
    assert "not your current password" in client.post(asked, {"password": "guess"}).text
    assert not Token.objects.exists()
    assert "kingsite_" in client.post(asked, {"password": PASSWORD}).text
    assert Token.objects.get().label == "bot"
    [mail] = mailoutbox
    assert (mail.to, "A token was made" in mail.body) == (["ada@example.org"], True)


def test_an_account_with_no_way_to_confirm_changes_nothing_and_is_told_whom_to_ask(client):
    client.force_login(Player.objects.create_user("ada"))
    for path in ("/accounts/delete/", "/settings/tokens/", "/accounts/password/set/"):
        assert "can give you a link" in client.post(path, NEW, follow=True).text
        assert "Damen" not in in_sessions()
    assert not Player.objects.get().has_usable_password()
    assert not Token.objects.exists()


def test_the_owner_is_told_that_the_account_is_deleted(client, ada, mailoutbox):
    client.post("/accounts/delete/", {"password": PASSWORD})
    [mail] = mailoutbox
    assert ("is deleted" in mail.body, "Ada" in mail.body) == (True, False)


def by_change(player, request):
    log_in(owner := Client(), "ada")
    form = {"oldpassword": PASSWORD, **NEW}
    return owner.post("/accounts/password/change/", form, follow=True).text


def by_link(player, request):
    owner = Client()
    return owner.post(reset_path(player), NEW, follow=True).text


def by_admin(player, request):
    page = f"/admin/game/player/{player.pk}/password/"
    return request.getfixturevalue("admin_client").post(page, NEW, follow=True).text


def by_command(player, request):
    request.getfixturevalue("monkeypatch").setattr("getpass.getpass", lambda **_: NEW["password1"])
    return call_command("changepassword", "ADA")


@pytest.mark.django_db(transaction=True)  # The command closes the connection.
@pytest.mark.parametrize("route", [by_change, by_link, by_admin, by_command])
def test_a_new_password_ends_every_other_way_in(client, ada, request, mailoutbox, route):
    token = make_token(player=ada)
    SocialAccount.objects.create(user=ada, provider="https://example.org", uid="eve")
    EmailAddress.objects.create(user=ada, email="eve@example.org")
    other_link = reset_path(ada)

    assert "have stopped working" in route(ada, request)
    assert whoami(client) is None
    bearer = {"Authorization": f"Bearer {token}"}
    assert Client().get("/api/v1/games", headers=bearer).status_code == 403
    assert not SocialAccount.objects.exists()
    assert [each.email for each in EmailAddress.objects.filter(user=ada)] == ["ada@example.org"]
    assert "has been used, or has expired" in Client().get(other_link).text
    assert "The password is changed" in mailoutbox[-1].body
    assert log_in(Client(), "ada", NEW["password1"]).status_code == 302


def test_a_login_that_only_upgrades_the_hash_ends_nothing(ada, settings):
    make_token(player=ada)
    settings.PASSWORD_HASHERS = ["game.runtime.passwords.Argon2", *settings.PASSWORD_HASHERS]
    log_in(Client(), "ada")
    assert (Player.objects.get().password[:6], Token.objects.count()) == ("argon2", 1)


def test_a_token_that_was_asked_for_before_a_new_password_is_not_made_after_it(ada):
    (owner := Player.objects.get()).set_password("vier Damen")
    owner.save()
    with pytest.raises(Refusal):
        make_token(player=ada)


def test_an_admins_browser_hands_out_no_admins_account_without_the_password(
    admin_client, admin_user, ada
):
    players = "/admin/game/player/"
    link = {"action": "reset_link", "_selected_action": admin_user.pk}
    for path, form in [
        (f"{players}{admin_user.pk}/password/", NEW),
        (f"{players}{admin_user.pk}/delete/", {"post": "yes"}),
        (players, link),
        (f"{players}{ada.pk}/change/", {"is_active": "on", "is_superuser": "on"}),
    ]:
        asked = admin_client.post(path, form).url
        assert asked.startswith("/accounts/reauthenticate/")
    assert Player.objects.get(is_superuser=True).check_password("password")
    admin_client.post(asked, {"password": "password"})
    assert Player.objects.filter(is_superuser=True).count() == 2


def test_a_groups_rights_change_only_with_the_admins_password(admin_client):
    group, right = Group.objects.create(name="helpers"), Permission.objects.first()
    page = f"/admin/auth/group/{group.pk}"
    assert "/reauthenticate/" in admin_client.post(f"{page}/delete/", {"post": "yes"}).url
    asked = admin_client.post(f"{page}/change/", {"name": "helpers", "permissions": right.pk}).url
    assert not group.permissions.exists()
    admin_client.post(asked, {"password": "password"})
    assert group.permissions.get() == right


def test_guesses_at_an_open_browser_count_towards_the_lock(admin_client, admin_user):
    page = admin_client.post("/admin/password_change/", {"old_password": "guess"}).url
    for path, field in [(page, "oldpassword")] * 3 + [("/accounts/delete/", "password")] * 2:
        assert "not your current password" in admin_client.post(path, {field: "guess"}).text
    assert "Too many wrong" in admin_client.post(page, {"oldpassword": "password", **NEW}).text
    assert Player.objects.get().check_password("password")


def test_a_form_that_someone_else_left_waiting_is_not_carried_out(admin_client, admin_user):
    page = f"/admin/game/player/{admin_user.pk}/password/"
    admin_client.post("/settings/tokens/", {"label": "left waiting"})
    assert "waiting" in in_sessions()
    assert admin_client.get(page).url.startswith("/accounts/reauthenticate/")
    assert "waiting" not in in_sessions()


def test_a_reset_link_works_in_the_browser_that_a_messenger_passes_it_on_to(ada):
    in_messenger = Client().get(reset_path(ada), follow=True)
    assert in_messenger["Referrer-Policy"] == "same-origin"
    assert "sessionid" not in in_messenger.cookies
    sign_up(browser := Client(), "Bob")
    address = in_messenger.request["PATH_INFO"]
    assert 'name="password1"' in browser.get(address).text
    assert whoami(browser) == "Bob"
    browser.post(address, NEW)
    assert whoami(browser) == "Ada"
    assert "has been used" in Client().get(address).text


def test_createsuperuser_refuses_a_former_name_and_keeps_the_spelling(ada):
    moderation.rename(player=ada)
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username="ADA", interactive=False)
    call_command("createsuperuser", username="MªJosé", interactive=False)
    assert Player.objects.get(is_superuser=True).name == "MªJosé"


@pytest.mark.parametrize(("first", "bound"), [("https://one", "https://one"), ("", "unknown")])
def test_upgraded_accounts_go_only_to_the_provider_of_the_first_start(
    ada, settings, caplog, first, bound
):
    SocialAccount.objects.create(user=ada, provider="sso", uid="4711")
    for settings.KINGSITE_OIDC_ISSUER in (first, "https://two"):
        bind_upgraded_accounts()
    assert SocialAccount.objects.get().provider == bound
    assert bool(re.search("kingsite rebind unknown", caplog.text)) == (not first)
