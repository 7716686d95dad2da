"""Who an invitation lets in, and in which browser."""

from datetime import timedelta
from urllib.robotparser import RobotFileParser

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from game.clubs import services as clubs
from game.core.viewers import Viewer
from game.models import Club, Invitation, Player
from game.moderation.services import set_locked
from tests.support.client import PASSWORD, sign_up
from tests.support.games import account
from tests.support.reading import link

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _by_invitation(settings):
    settings.KINGSITE_SIGNUP = "invite"


def admins_link(**fields):
    return f"/invitations/{Invitation.objects.create(**fields).code}/"


def clubs_link():
    club = clubs.make_club(viewer=account("owner"), name="Tuesday")
    return f"/clubs/{club.id}/join/{club.invite}/"


def signs_up(name, address):
    """From a messenger's browser, which passes on only the address."""
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    Client().post(f"/accounts/signup/?next={address}", form)
    return Player.objects.filter(name=name).exists()


@pytest.mark.parametrize("make", [admins_link, clubs_link])
def test_an_invitation_needs_no_cookie_at_any_step_and_makes_no_session(make):
    page = Client().get(invitation := make(), follow=True)
    for label in ("Log in", "Sign up"):
        page = Client().get(address := link(page, label))
    assert not Session.objects.exists()
    form = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    assert (browser := Client()).post(address, form).url == invitation
    assert browser.get(invitation, follow=True).status_code == 200


def test_an_invited_visitor_may_look_around_first_but_leaves_no_invitation_behind(client):
    client.get(admins_link())
    assert sign_up(client, "ada").status_code == 302
    client.post("/accounts/logout/")
    assert "by invitation" in sign_up(client, "eve").text


def test_an_expired_or_made_up_invitation_lets_nobody_in(client):
    expired = admins_link(expires_at=timezone.now() - timedelta(seconds=1))
    assert "no longer valid" in client.get(expired).text
    for address in (expired, "/invitations/AAAAAAAAAAAA/", "/invitations/%00/", "//[", "/"):
        assert not signs_up("eve", address)


def test_on_a_private_site_a_club_invites_only_if_an_admin_allows_it(settings, admin_client):
    settings.KINGSITE_PRIVATE, address = True, clubs_link()
    club = Club.objects.get()
    assert "for those who have an account" in Client().get(address).text
    assert not signs_up("eve", address)
    assert not signs_up("eve", f"/invitations/{club.invite}/")
    admin_client.post(
        f"/admin/game/club/{club.pk}/change/", {"name": club.name, "may_invite": "on"}
    )
    assert signs_up("bob", address)


@pytest.mark.parametrize("make", [admins_link, clubs_link])
@pytest.mark.parametrize("action", ["lock", "delete_selected"])
def test_whoever_is_put_out_cannot_come_back_with_their_invitation(admin_client, make, action):
    address, others = make(), admins_link()
    assert signs_up("eve", address)
    eve = Player.objects.get(name="eve")
    form = {"action": action, "_selected_action": eve.pk, "post": "yes"}
    admin_client.post("/admin/game/player/", form)
    assert not signs_up("evelyn", address)
    assert signs_up("bob", others)


def test_locking_out_an_older_account_renews_all_that_it_may_have_used():
    eve, club = Player.objects.create_user("eve"), clubs_link()
    stored = Club.objects.get()
    clubs.join_club(viewer=Viewer(eve.pk), club_id=stored.id, invite=stored.invite)
    older, newer = admins_link(users_known=False), admins_link()
    set_locked(player=eve, locked=True)
    assert [signs_up("evelyn", address) for address in (club, older, newer)] == [False, False, True]


def test_the_admin_shows_a_whole_link(admin_client):
    address = admins_link()
    page = admin_client.get("/admin/game/invitation/", SERVER_NAME="127.0.0.1", SERVER_PORT="8123")
    assert f">http://127.0.0.1:8123{address}<" in page.text


def test_search_engines_are_kept_off_invitations(client):
    (robots := RobotFileParser()).parse(client.get("/robots.txt").text.splitlines())
    allowed = [robots.can_fetch("any", path) for path in (clubs_link(), admins_link(), "/rules/")]
    assert allowed == [False, False, True]
