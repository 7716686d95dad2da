"""Reports, what admins do about them, and the admins' log."""

import re

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from game.accounts.export import account_data
from game.accounts.services import delete_account, make_token
from game.core.hooks import faults
from game.engine.players import Strength
from game.models import Club, Entry, Game, Player, Report, Skill, Token
from tests.support.client import PASSWORD, log_in, whoami
from tests.support.games import account, play_dealt, review_all, send
from tests.support.groups import LocalVisitor, club_of, enter, stock_fair_seeds, tournament_of
from tests.support.reading import client_of, link, rows_of, text_of

pytestmark = pytest.mark.django_db


def act(admin, model, action, *rows):
    form = {"action": action, "_selected_action": [row.pk for row in rows]}
    return admin.post(f"/admin/game/{model}/", form, follow=True)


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


def test_a_reported_name_is_replaced_on_the_record_and_its_owner_still_gets_in(
    admin_client, client
):
    rude, bob = Player.objects.create_user("Rudeword", password="twelve faces"), account("bob")
    path = link(client_of(bob).get("/players/rudeword/"), "Report this player")
    assert client_of(bob).post(path, {"reason": "name", "note": "x" * 501}).status_code == 400
    for _ in range(2):
        client_of(bob).post(path, {"reason": "name", "note": "<b>see</b>"})
    assert "Open reports and flags: 1" in admin_client.get("/admin/").text
    assert "&lt;b&gt;see" in admin_client.get("/admin/game/report/").text
    act(admin_client, "report", "rename", Report.objects.get())
    assert (client.get("/players/rudeword/").status_code, Report.objects.get().handled) == (
        404,
        True,
    )
    assert "admin Kingsite | player player-" in text_of(admin_client.get("/admin/admin/logentry/"))
    assert account_data(rude)["measures"][0]["change_message"] == "Renamed from Rudeword"

    signup = {"username": "rudeword", "password1": "twelve faces", "password2": "twelve faces"}
    assert "That name is taken" in Client().post("/accounts/signup/", signup).text
    client.post("/accounts/login/", {"login": "RUDEWORD", "password": "twelve faces"})
    assert "An admin has changed your name" in client.get("/notices/").text
    assert "player-" in admin_client.get("/admin/game/player/?q=Rudeword").text
    assert re.fullmatch(r"player-\d{6}", client.get("/stamp/").json()["account"])
    admin_client.post(
        f"/admin/game/player/{rude.pk}/change/", {"new_name": "Kind", "is_active": "on"}
    )
    assert client.get("/stamp/").json()["account"] == "kind"
    act(admin_client, "report", "lock", Report.objects.get())
    assert client.get("/stamp/").json()["account"] is None
    assert list(faults()) == []
    delete_account(player=rude)
    assert "rudeword" not in str(list(LogEntry.objects.values())).lower()


def test_only_a_member_reports_a_club_and_the_admin_shows_no_seed(admin_client):
    stock_fair_seeds()
    ada, bob, cy = (LocalVisitor(account(name)) for name in ("ada", "bob", "cy"))
    club, _ = club_of(ada, bob), tournament_of(ada)
    answers = [
        who.http.post(f"/report/?club={club['id']}", {"reason": "name"}) for who in (bob, cy)
    ]
    assert [answer.status_code for answer in answers] == [302, 403]
    act(admin_client, "report", "rename", Report.objects.get())
    assert Club.objects.get().name.startswith("Club ")
    assert admin_client.get("/admin/game/tournament/?seeds__icontains=a").status_code == 400


def test_a_tournaments_name_is_reported_and_replaced(admin_client):
    stock_fair_seeds()
    ada, bob = LocalVisitor(account()), LocalVisitor(account("bob"))
    page = f"/tournaments/{tournament_of(ada, name='Rudeword')['id']}/"
    path = link(bob.http.get(page), "Report this tournament")
    assert bob.http.post(path, {"reason": "name"})["Location"] == page
    assert "Rudeword ada" in text_of(admin_client.get("/admin/game/tournament/"))
    assert "can only be renamed" in act(admin_client, "report", "lock", Report.objects.get()).text
    done = act(admin_client, "report", "rename", Report.objects.get()).text
    assert ("Renamed from Rudeword" in done, "can only be renamed" in done) == (True, False)
    assert ("Rudeword" in bob.http.get(page).text, Report.objects.get().handled) == (False, True)
    german = admin_client.get("/admin/game/report/", headers={"Accept-Language": "de"})
    assert "Select report to view" in german.text


def test_a_flag_joins_the_reports_once_and_a_voided_result_counts_nowhere(
    admin_client, monkeypatch
):
    monkeypatch.setattr("game.engine.skill.is_suspicious", bool)
    stock_fair_seeds()
    ada, bob = LocalVisitor(account()), LocalVisitor(account("bob"))
    games = [play_dealt(ada.viewer, Strength.MASTER) for _ in range(2)]
    cup = tournament_of(ada)
    for who in (ada, bob):
        send(who.viewer, Game.objects.get(pk=enter(who, cup)["id"]), "resign")
    review_all()
    assert "Plays like the advisor ada" in rows_of_admin(admin_client)
    assert Report.objects.count() == 1

    act(
        admin_client,
        "game",
        "void",
        games[0],
        *Game.objects.filter(kind="tournament", player__name="ada"),
    )
    assert (Entry.objects.get().game, Skill.objects.get().games) == (games[1], 1)
    rows = ada.get(f"tournaments/{cup['id']}").json()["rows"]
    assert [(row["player"], row["points"]) for row in rows] == [("bob", 2), ("ada", 0)]
    assert "struck by an admin" in ada.http.get(f"/games/{games[0].id}/").text
    assert LogEntry.objects.filter(change_message__startswith="Voided").count() == 2
    assert list(faults()) == []
    assert rows_of(admin_client.get("/admin/"))[0].endswith(" 3 2 4 0")


def rows_of_admin(admin):
    return text_of(admin.get("/admin/game/report/"))


def test_the_admin_gives_a_link_that_sets_a_password(admin_client, client):
    page = act(admin_client, "player", "reset_link", Player.objects.create_user("ada"))
    path = re.search(r"/accounts/password/reset/key/[^/]+/", page.text)[0]
    assert "password1" in client.get(path, follow=True).text
    assert path not in str(list(LogEntry.objects.values()))
