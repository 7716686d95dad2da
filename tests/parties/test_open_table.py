"""The public party, and the advisor's three levels at it."""

import pytest
from django.utils import timezone

from game.core.hooks import faults
from game.core.viewers import Viewer
from game.models import FairSeed, Game, Party
from game.parties import open_table
from game.parties.joining import join_party
from tests.support.games import settle
from tests.support.parties import (
    CARELESS_LOSES,
    Stranger,
    careless,
    do,
    game_of,
    play_turn,
    read,
    run_out,
    running_party,
)

pytestmark = pytest.mark.django_db(transaction=True)

OPEN = {"id": "open"}


def end_countdown():
    Party.objects.filter(stage="waiting").exclude(due_at=None).update(due_at=timezone.now())
    settle()


@pytest.fixture
def watched(monkeypatch):
    """Whether a socket is open. `test_server.py` has real ones."""
    return lambda is_so: monkeypatch.setattr(open_table, "is_watched", lambda party: is_so)


def test_a_guest_plays_the_three_bots_under_a_given_name_and_the_next_party_follows(people):
    FairSeed.objects.exclude(seed=CARELESS_LOSES).delete()
    guest, late = Stranger(), people[0]
    party = do(guest, OPEN, "join", name="Typed")
    assert (party["status"], party["code"], party["people"]) == ("waiting", None, 1)
    assert 0 < party["ends_in_ms"] <= 12_000
    assert [(row["bot"], row["advisor"]) for row in party["rows"][:3]] == [
        (True, n) for n in (1, 2, 3)
    ]
    assert party["me"]["name"] not in ("", "Typed")

    end_countdown()
    assert do(late, OPEN, "join")["me"]["status"] == "watching"
    while read(guest, party)["me"]["status"] == "playing":
        play_turn(guest, party, careless)
    while (party := read(guest, party))["status"] == "running":
        assert party["length_ms"] == 300
        run_out(party)
    (master,) = (row for row in party["rows"] if row["advisor"] == 3)
    assert (master["rank"], master["score"], master["lives"], master["missed"]) == (1, 52, 3, 0)

    following = read(late, OPEN)
    assert (following["id"], following["people"]) == (party["next"], 1)
    assert (following["me"]["name"], following["ends_in_ms"] > 12_000) == ("ada", True)
    assert list(faults()) == []


def test_it_deals_nothing_while_nobody_is_there(people, watched):
    party, stock = read(people[0], OPEN), FairSeed.objects.count()
    assert (party["ends_in_ms"], party["rows"]) == (None, [])
    open_table.wake(party["id"])
    end_countdown()
    assert (FairSeed.objects.count(), Party.objects.get().due_at) == (stock, None)

    watched(True)
    open_table.wake(party["id"])
    end_countdown()
    run_out(party)
    party = read(people[0], party)
    assert (party["turn"], party["people"], party["length_ms"]) == (2, 0, 2500)
    watched(False)
    run_out(party)
    assert (Game.objects.count(), Party.objects.get().due_at) == (0, None)


def test_the_first_player_does_not_wait_for_a_deal_of_bots_alone(people, watched):
    watched(True)
    open_table.wake("open")
    end_countdown()
    assert read(people[0], OPEN)["status"] == "running"
    party = do(people[0], OPEN, "join")
    assert (party["status"], party["deal"], party["ends_in_ms"] <= 12_000) == ("waiting", 0, True)


@pytest.mark.parametrize(("players", "levels"), [(5, [1, 2, 3]), (7, [3]), (9, [])])
def test_bots_take_only_the_seats_that_are_empty(people, players, levels):
    party = read(people[0], OPEN)
    for number in range(players):
        join_party(viewer=Viewer(guest=f"guest{number}"), party_id=party["id"], name=None)
    end_countdown()
    party = read(people[0], OPEN)
    assert [row["advisor"] for row in party["rows"] if row["bot"]] == levels
    assert (party["status"], party["people"], party["playing"]) == ("running", players, players)


def test_a_tap_on_it_gives_up_no_other_party(people):
    running_party(people[0], people[1])
    assert "Leave that one first" in people[1].post("parties/open/join").json()["message"]


def test_its_deal_gives_up_no_game_in_a_party_by_code(people):
    host, ada, _ = people
    do(ada, OPEN, "join")
    party = running_party(host, ada)
    end_countdown()
    assert (read(ada, OPEN)["me"], read(ada, OPEN)["status"]) == (None, "running")
    assert game_of(ada, party)["legal"]


def test_a_player_who_is_away_is_hurried_only_when_another_is_waiting(people):
    party = do(people[0], OPEN, "join")
    end_countdown()
    for _ in range(4):
        run_out(party)
    party = read(people[0], party)
    assert (party["me"]["status"], party["length_ms"]) == ("away", 8000)
    do(people[1], OPEN, "join")
    run_out(party)
    assert read(people[0], party)["length_ms"] == 300
