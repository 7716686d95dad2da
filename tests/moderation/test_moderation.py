"""Renaming a reported player, and the admins' log."""

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from game.accounts.services import delete_account, make_token
from game.core.hooks import faults
from game.models import Player, Report, Token
from tests.site.test_public_site import act
from tests.support.client import PASSWORD, log_in, whoami
from tests.support.reading import text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def rude():
    player = Player.objects.create_user("RudeWort", password=PASSWORD)
    for reason in ("name", "name", "cheat", "flag"):
        Report.objects.create(player=player, reason=reason)
    return player


def waiting():
    return sorted(Report.objects.filter(handled=False).values_list("reason", flat=True))


def name_of(player):
    return Player.objects.get(pk=player.pk).name


@pytest.mark.parametrize("model", ["report", "player"])
@pytest.mark.parametrize(
    ("action", "left"), [("rename", ["cheat", "flag"]), ("bar", ["name", "name"]), ("lock", [])]
)
def test_a_measure_settles_all_the_reports_that_it_answers(admin_client, rude, model, action, left):
    report = Report.objects.filter(reason="cheat" if action == "bar" else "name").first()
    act(admin_client, model, action, report if model == "report" else rude)
    assert waiting() == left


def test_a_second_handling_renames_nobody(admin_client, rude):
    first, second = Report.objects.filter(reason="name")
    act(admin_client, "report", "rename", first)
    neutral = name_of(rude)
    act(admin_client, "report", "rename", second)
    act(admin_client, "player", "rename", rude)
    assert (name_of(rude), LogEntry.objects.count()) == (neutral, 1)
    admin_client.post(f"/admin/game/player/{rude.pk}/change/", {"new_name": "Kind", "is_active": 1})
    assert "renames nobody" in act(admin_client, "report", "rename", first).text
    assert name_of(rude) == "Kind"
    act(admin_client, "player", "rename", rude)
    for name in ("rudewort", neutral, "KIND"):
        log_in(client := Client(), name)
        assert whoami(client) == name_of(rude) != "Kind"


def test_a_renaming_can_be_undone_once_and_both_names_log_in(admin_client, rude):
    act(admin_client, "player", "rename", rude)
    neutral = name_of(rude)
    for _ in range(2):
        act(admin_client, "player", "undo_renaming", rude)
        assert name_of(rude) == "RudeWort"
    for name in ("rudewort", neutral):
        log_in(client := Client(), name)
        assert whoami(client) == "RudeWort"
    act(admin_client, "player", "rename", rude)
    log_in(client := Client(), "rudewort")
    assert whoami(client).startswith("player-")


def test_the_log_outlasts_its_subjects_and_its_authors_without_their_names(admin_client, rude):
    for name in ("Webb", "Wolf"):
        (teacher := Client()).force_login(author := Player.objects.create_superuser(name))
        for action in ("rename", "bar"):
            act(teacher, "player", action, rude)
        delete_account(player=author)
    make_token(player=rude, label="RudeWort’s bot")
    admin_client.post(f"/admin/game/token/{Token.objects.get().pk}/delete/", {"post": "yes"})
    admin_client.post(f"/admin/game/player/{rude.pk}/delete/", {"post": "yes"})

    entries = LogEntry.objects.order_by("pk").values_list(
        "user__name", "object_repr", "change_message"
    )
    gone = "deleted account"
    assert list(entries) == [
        (gone, gone, "Renamed"),
        *[(gone, gone, "Barred from the leaderboards")] * 2,
        ("admin", gone, "Revoked a token"),
        ("admin", gone, ""),
    ]
    assert "Barred from the leaderboards" in text_of(admin_client.get("/admin/admin/logentry/"))
    assert admin_client.get(f"/admin/admin/logentry/{LogEntry.objects.first().pk}/change/").text
    assert gone not in admin_client.get("/admin/game/player/?all=").text.split("result_list")[1]
    assert admin_client.get("/players/Deleted account/").status_code == 404
    assert list(faults()) == []
