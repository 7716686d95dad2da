"""Parties on the site's other pages, in a spreadsheet, in the admin, and with an account."""

import csv
import json
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.accounts.services import delete_account
from game.core.hooks import clean_up, faults
from game.models import Game, Party, Player, Seat
from game.moderation.services import set_locked
from game.moderation.tags import by_day
from game.parties.dealing import deal_next
from game.watching.lobby import people_at_open_table
from tests.support.client import PASSWORD, log_in
from tests.support.games import account
from tests.support.groups import LocalVisitor, club_of
from tests.support.parties import (
    CARELESS_LOSES,
    Stranger,
    best,
    careless,
    do,
    done,
    game_of,
    host_party,
    join,
    play_deal,
    play_turn,
    read,
    running_party,
)
from tests.support.reading import link, rows_of, text_of

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume"),
]


@pytest.fixture(autouse=True)
def _deal(monkeypatch):
    """On it, `best` wins with all lives, and `careless` is out at the 32nd card."""
    monkeypatch.setattr("game.parties.dealing.take_contest_seed", lambda: CARELESS_LOSES)


@pytest.fixture
def ada():
    visitor = LocalVisitor(account("ada"))
    player = Player.objects.get(name="ada")
    player.set_password(PASSWORD)
    player.save()
    visitor.http.force_login(player)
    visitor.account = player
    return visitor


def names_in(visitor, party):
    return [row["name"] for row in read(visitor, party)["rows"]]


def skip_to_the_end(host, party):
    while read(host, party)["status"] == "running":
        do(host, party, "skip")


# The home page


@pytest.mark.parametrize("path", ["/", "/friends/"])
def test_a_page_offers_parties_without_a_write_and_leads_back_to_ones_own(path):
    host, player = Stranger(), Stranger()
    with CaptureQueriesContext(connection) as queries:
        page = host.http.get(path)
    assert [
        it["sql"] for it in queries if "game_party" in it["sql"] or "game_seat" in it["sql"]
    ] == []
    assert ("Take a seat" if path == "/" else "Host a party") in text_of(page)

    party = running_party(host, player)
    page = host.http.get(path)
    assert link(page, "Back to your party") == f"/parties/{party['id']}/wall/"
    assert ("Host a party" in page.text) == (path == "/friends/")
    page = player.http.get(path)
    assert link(page, "Back to your party") == f"/parties/{party['id']}/"
    assert "Resume" not in page.text

    skip_to_the_end(host, party)
    assert "Back to your party" not in player.http.get(path).text
    assert not Party.objects.filter(open_table=True).exists()


def test_the_open_tables_bots_are_in_no_count(ada):
    table = done(ada.post("parties/open/join"))
    deal_next(table["id"], only_if=lambda party: True)
    play_turn(ada, table)
    assert Game.objects.filter(bot=True, version=1).count() == 3
    assert people_at_open_table() == 1
    assert (by_day()[0].players, by_day()[0].games) == (1, 1)
    assert ada.get("games").json()["games"] == []
    assert link(ada.http.get("/"), "Back to the open table") == f"/parties/{table['id']}/"


# Clubs and profiles


def test_a_club_starts_a_party_and_offers_it_to_its_members_until_it_is_over(ada):
    bob = LocalVisitor(account("bob"))
    club = club_of(ada, bob)
    address = f"/clubs/{club['id']}/"
    assert f'name="club" value="{club["id"]}">Host a party' in ada.http.get(address).text
    wall = ada.http.post("/parties/new/", {"club": club["id"]}).url
    party = read(ada, {"id": Party.objects.get(club=club["id"]).id})
    assert link(ada.http.get(address), "To the party") == wall
    assert link(bob.http.get(address), "To the party") == f"/join/{party['code']}/"
    join(bob, party)
    assert link(bob.http.get(address), "To the party") == f"/parties/{party['id']}/"

    Party.objects.update(created_at=timezone.now() - timedelta(hours=3))
    assert "To the party" not in bob.http.get(address).text
    do(ada, party, "start")
    assert "To the party" in bob.http.get(address).text
    skip_to_the_end(ada, party)
    assert "To the party" not in bob.http.get(address).text


def test_an_account_keeps_a_party_game_in_its_own_history_after_the_party_has_gone(ada):
    party = running_party(ada, ada)
    play_deal(party, {ada: best})
    assert link(ada.http.get("/players/ada/"), "Party") == f"/parties/{party['id']}/?results"
    assert rows_of(Client().get("/players/ada/")) == []

    Party.objects.update(finished_at=timezone.now() - timedelta(days=31))
    while clean_up():
        pass
    page = ada.http.get("/players/ada/")
    [row] = rows_of(page)
    assert row.startswith("Party ")
    assert " Won " in row
    assert party["id"] not in page.text


# The spreadsheet


def test_the_results_have_each_deal_and_names_stay_text(ada):
    good, poor, late, rude = Stranger(), Stranger(), Stranger(), Stranger()
    party = host_party(ada, deals=2)
    join(poor, party, "-A1"), join(good, party, "Jörg")
    removed = join(rude, party, "Rude")["me"]["seat"]
    do(ada, party, "start")
    play_turn(good, party)
    do(ada, party, "skip")
    do(ada, party, f"seats/{removed}/remove")
    join(late, party, "Mai5")
    play_deal(party, {good: best, poor: careless})
    do(ada, party, "skip")
    rows = read(ada, party)["rows"]

    def sheet(language, delimiter):
        file = Client().get(f"/parties/{party['id']}/results.csv", HTTP_ACCEPT_LANGUAGE=language)
        lines = file.content.decode("utf-8-sig").splitlines()
        return list(csv.reader(lines, delimiter=delimiter))

    head, first, second, third = sheet("en", ",")
    assert head == [
        *("rank", "player", "score", "lives", "missed", "thinking_seconds", "bot"),
        *("score_1", "lives_1", "score_2", "lives_2"),
    ]
    seconds = str(rows[0]["thinking_ms"] / 1000)
    assert first == ["1", "Jörg", "52", "6", "0", seconds, "False", "52", "3", "0", "3"]
    assert second[:5] == ["2", "'-A1", str(rows[1]["score"]), str(rows[1]["lives"]), "1"]
    assert third == ["3", "'Mai5", "0", "3", "0", "0.0", "False", "", "", "0", "3"]
    assert sheet("de", ";")[1][5] == seconds.replace(".", ",")
    assert Client().get("/parties/none/results.csv").status_code == 404


# Accounts


def test_a_guest_who_logs_in_keeps_the_seat_and_the_hosting(ada):
    guest, other = Stranger(), Stranger()
    party = running_party(guest, guest, other)
    before = read(guest, party)
    log_in(guest.http, "ada")
    for browser in (guest, ada):
        now = read(browser, party)
        assert (now["hosts"], now["me"], now["game"]) == (True, before["me"], before["game"])
    play_turn(ada, party), play_turn(other, party)
    assert do(ada, party, "pause")["turn"] == 2


@pytest.mark.parametrize("guest_is_late", [False, True])
def test_of_two_seats_in_one_party_an_account_keeps_the_one_that_it_plays_in(ada, guest_is_late):
    guest, host = Stranger(), Stranger()
    party = running_party(host, ada, *([] if guest_is_late else [guest]))
    join(guest, party, "Again")
    kept = read(ada if guest_is_late else guest, party)
    log_in(guest.http, "ada")
    assert (read(guest, party)["game"], names_in(host, party)) == (
        kept["game"],
        [kept["me"]["name"]],
    )
    assert play_deal(party, {guest: best})["me"]["score"] == 52
    assert list(faults()) == []


def test_logging_in_leaves_a_finished_partys_standings_as_they_are(ada):
    guest = Stranger()
    party = running_party(ada, guest, ada)
    skip_to_the_end(ada, party)
    before = read(ada, party)
    log_in(guest.http, "ada")
    assert read(guest, party) == before | {"review": read(guest, party)["review"]}


def exported(visitor):
    return json.loads(b"".join(visitor.http.get("/settings/games.json")))


def test_the_download_has_seats_and_hosted_parties_and_does_not_foretell_the_last_card(ada):
    other = Stranger()
    party = running_party(ada, ada, other)
    while not Game.objects.filter(player=ada.account, phase="lost").exists():
        assert read(ada, party)["status"] == "running"
        if game_of(ada, party)["waiting"]:
            play_turn(other, party)
        play_turn(ada, party, careless)
    # Her move is made, and only the server knows that the next card has no place.
    data, state = exported(ada), game_of(ada, party)
    [game], [seat], [hosted] = data["games"], data["parties"], data["hosted_parties"]
    assert (game["party"], len(game["actions"])) == (party["id"], state["version"])
    assert [game[name] for name in ("seed", "outcome", "score", "lives", "finished_at")] == [
        None
    ] * 5
    me = read(ada, party)["me"]
    assert (seat["name"], seat["deals"]) == (
        "Player-1",
        [{"score": me["score"], "lives": me["lives"]}],
    )
    assert (hosted["id"], hosted["code"]) == (party["id"], party["code"])
    assert Party.objects.get().seeds[0] not in json.dumps(data)

    play_turn(other, party)
    assert exported(ada)["games"][0]["outcome"] == "lost"


def test_a_party_plays_on_without_the_name_of_a_deleted_account(ada):
    other = Stranger()
    earlier = running_party(ada, ada, other)
    skip_to_the_end(ada, earlier)
    party = do(ada, do(ada, earlier, "again"), "start")
    unstarted = host_party(ada, deals=5)
    play_turn(other, party)
    delete_account(player=ada.account)

    assert read(other, party)["turn"] == 2
    assert sorted(names_in(other, earlier)) == sorted(names_in(other, party)) == ["", "Player-2"]
    assert other.get(f"parties/{unstarted['id']}").status_code == 404
    assert play_deal(party, {other: best})["status"] == "finished"
    assert Game.objects.filter(player=None, guest="").exclude(outcome="").count() == 2
    assert other.http.get(f"/parties/{party['id']}/results.csv").text.count("\n2,,") == 1
    assert list(faults()) == []


def test_an_account_that_is_locked_out_holds_up_no_turn(ada):
    host, other = Stranger(), Stranger()
    party = running_party(host, ada, other)
    play_turn(other, party)
    set_locked(player=ada.account, locked=True)
    now = read(host, party)
    assert (now["turn"], now["people"], now["playing"]) == (2, 1, 1)


# The admin


def test_an_admin_finds_a_party_by_a_name_sees_no_seed_and_deletes_it_in_mid_turn(
    ada, admin_client
):
    guest = Stranger()
    party, other = running_party(guest, ada, guest), host_party(ada)
    play_turn(ada, party)
    seed, address = Party.objects.get(pk=party["id"]).seeds[0], "/admin/game/party/"
    found = admin_client.get(address, {"q": "player-2"}).text
    assert (party["code"] in found, other["code"] in found) == (True, False)
    page = admin_client.get(f"{address}{party['id']}/change/").text
    assert ("Player-1, Player-2" in page, seed in page + found) == (True, False)
    assert admin_client.get(address, {"seeds__0__startswith": seed[0]}).status_code == 400

    admin_client.post(f"{address}{party['id']}/delete/", {"post": "yes"})
    assert ada.get(f"parties/{party['id']}").status_code == 404
    assert not Seat.objects.exists()
    kept = ada.http.get(f"/games/{ada.account.games.get().id}/").context["state"]
    assert (kept.result.outcome, kept.waiting, kept.seed) == ("resigned", False, seed)
    assert list(faults()) == []
