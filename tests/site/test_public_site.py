"""What a public site needs: legal pages, its own name, a sitemap and invitations."""

import re
from xml.etree import ElementTree

import pytest
from django.core.exceptions import ValidationError

from game.accounts.export import account_data
from game.models import Club, Invitation, Player, Text
from game.models.names import validate_new_name
from game.moderation.services import set_locked
from tests.plays import NO_PLACE
from tests.support import walk
from tests.support.games import account, play
from tests.support.groups import LocalVisitor, club_of

pytestmark = pytest.mark.django_db


def test_the_footer_and_sign_up_link_to_the_texts_that_exist(admin_client, client):
    assert client.get("/terms/").status_code == 404
    for kind, language, body in [
        ("terms", "de", "## Regeln\n<script>alert(1)</script> [x](javascript:alert(1))"),
        ("privacy", "de", "Nichts"),
        ("privacy", "en", "Nothing"),
        ("notice", "en", "Down at *six*"),
        ("contact", "en", "Ask Ms Webb"),
    ]:
        admin_client.post(
            "/admin/game/text/add/", {"kind": kind, "language": language, "body": body}
        )
    signup = client.get("/accounts/signup/").text
    assert [signup.count(f'"/{kind}/"') for kind in Text.LEGAL] == [0, 2, 2]
    terms = client.get("/terms/").text
    assert 'lang="de"><h2>Regeln</h2>' in terms
    assert not re.search('<script>alert|href="javascript', terms)
    for language, body in (("de", "Nichts"), ("fr", "Nothing")):
        assert body in client.get("/privacy/", headers={"Accept-Language": language}).text
    game = play(account(), NO_PLACE)
    assert all("Down at <em>six" in client.get(path).text for path in ("/", f"/games/{game.id}/"))
    assert "Ask Ms Webb" in client.get("/accounts/login/").text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Spieler*innen und Lehrer*innen", "<p>Spieler*innen und Lehrer*innen</p>"),
        ("*Alle Spieler*innen*", "<p><em>Alle Spieler*innen</em></p>"),
        ("Preis* und Zeit*", "<p>Preis* und Zeit*</p>"),
        ("An ada@example.org.", '<a href="mailto:ada@example.org">ada@example.org</a>.'),
        ("(https://example.org/a_b_c)", '(<a href="https://example.org/a_b_c">'),
        ("www.example.org, z.B. hier", "www.example.org</a>, z.B. hier"),
        ("1. Mai\n3. Oktober", '<li value="3">Oktober</li>'),
        ("Absatz\n\n    Eingerückt", "<p>Eingerückt</p>"),
    ],
)
def test_a_legal_text_is_shown_as_it_was_meant(client, typed, shown):
    Text.objects.create(kind="terms", language="de", body=typed)
    assert shown in client.get("/terms/").text


def test_a_reader_gets_no_cookie_that_outlasts_the_visit(client):
    game = play(account(), NO_PLACE)
    stored = {"game_id": [game.id], "other_id": [game.id], "name": ["ada"]}
    absent = dict.fromkeys(("race_id", "club_id", "tournament_id"), ("none",))
    for path in walk.paths(walk.PLAIN | stored | absent | {"extension": []}):
        if not path.startswith("/api/"):
            client.get(path)
    # The puzzles' page asks for one by itself.
    puzzle = client.post("/api/v1/puzzles", content_type="application/json").json()
    assert {name: it["expires"] for name, it in client.cookies.items()} == dict.fromkeys(
        ("csrftoken", "sessionid"), ""
    )
    answer = {"cells": puzzle["legal"][0]}
    client.post(f"/api/v1/puzzles/{puzzle['id']}/answer", answer, "application/json")
    assert client.cookies["sessionid"]["max-age"] == 90 * 24 * 3600


def test_the_download_has_a_part_for_whatever_points_to_an_account():
    parts = {
        "Attempt.player": "puzzles",
        "Skill.player": "skill",
        "Token.player": "tokens",
        "Member.player": "clubs",
        "Follow.follower": "following",
        "Notice.player": "notices",
        "Tournament.maker": "tournaments",
        "Entrant.player": "tournaments",
        "Report.reporter": "reports_made",
        "Report.player": "reports",
        "KeptPlace.player": "past_weeks",
        "Mail.account": "unsent_mail",
        "Racer.player": "races",
        "Seat.player": "parties",
        "Party.host": "hosted_parties",
        "EmailAddress.user": "addresses",
        "SocialAccount.user": "provider",
    }
    in_the_games = {f"{name}.player" for name in ("Game", "Review", "Entry", "Standing", "Rating")}
    # Whom others follow is theirs to know, and an admin's own work is the site's record.
    others = {
        "Follow.player",
        "LogEntry.user",
        "Player_groups.player",
        "Player_user_permissions.player",
    }
    fields = Player._meta.get_fields(include_hidden=True)
    pointing = {
        f"{it.related_model.__name__}.{it.field.name}"
        for it in fields
        if it.auto_created and not it.concrete
    }
    assert pointing == parts.keys() | in_the_games | others
    assert account_data(Player.objects.create_user("ada")).keys() >= {*parts.values(), "account"}


def test_the_site_has_its_own_name_which_no_player_gets(settings, client):
    settings.KINGSITE_NAME = "Café <Royal>"
    assert "· Café &lt;Royal&gt;</title>" in client.get("/").text
    assert client.get("/manifest.webmanifest").json()["name"] == "Café <Royal>"
    for name in ("cafe\u0301-royal", "Invité", "Invitado"):
        with pytest.raises(ValidationError, match="kept for the site"):
            validate_new_name(name)


def test_the_sitemap_leads_to_each_language_whatever_the_browser_prefers(client, settings):
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
    found = [
        each.text
        for each in ElementTree.fromstring(client.get("/sitemap.xml").text).iter()
        if (each.text or "").strip()
    ]
    assert {client.get(address).status_code for address in found} == {200}
    for code, _ in settings.LANGUAGES:
        assert f"http://testserver/{code}/strategy/" in found
        page = client.get(f"/{code}/rules/", headers={"Accept-Language": "de"})
        assert (page["Content-Language"], f'<html lang="{code}"' in page.text) == (code, True)
        assert 'hreflang="fr" href="http://testserver/fr/rules/"' in page.text
        assert f'<a href="/{code}/strategy/"' in page.text
        assert 'name="next" value="/rules/"' in page.text
        assert ('lang="en">English<' in page.text) == (code != "en")


def test_an_invitation_to_a_private_site_speaks_of_no_guests_and_later_says_whom_to_ask(
    client, settings
):
    settings.KINGSITE_PRIVATE, settings.KINGSITE_SIGNUP = True, "invite"
    Text.objects.create(kind="contact", language="en", body="Ask Ms Webb")
    link = f"/invitations/{Invitation.objects.create().code}/"
    form = client.get(link, follow=True).text
    assert ("You are invited" in form, "as a guest" in form) == (True, False)
    Invitation.objects.all().delete()
    assert "Ask Ms Webb" in client.get(link).text


def test_a_club_that_was_left_is_no_way_back_in_after_a_lock_out(client, settings):
    settings.KINGSITE_PRIVATE, settings.KINGSITE_SIGNUP = True, "invite"
    ada, eve = LocalVisitor(account("ada")), LocalVisitor(account("eve"))
    club = club_of(ada, eve)
    Club.objects.update(may_invite=True)
    signup = f"/accounts/signup/?next=/clubs/{club['id']}/join/{club['invite']}/"
    eve.post(f"clubs/{club['id']}/leave")
    assert "password1" in client.get(signup).text
    set_locked(player=Player.objects.get(name="eve"), locked=True)
    assert "password1" not in client.get(signup).text
