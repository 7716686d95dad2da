"""Hosting a party, getting into it, and what its host can do about who is in it."""

from datetime import timedelta

import pytest
from django.utils import timezone, translation

from game.core.hooks import clean_up, faults
from game.core.viewers import Viewer
from game.models import Game, Party, Seat
from game.models.names import validate_new_name
from game.parties import names
from game.parties.joining import join_party
from tests.support.parties import (
    Stranger,
    careless,
    do,
    host_party,
    join,
    play_deal,
    read,
    running_party,
)

pytestmark = pytest.mark.django_db(transaction=True)


def refusal(answer):
    return answer.status_code, answer.json()["message"]


def try_to_join(visitor, party, name="Ada"):
    return visitor.post("parties/join", {"code": party["code"], "name": name})


def names_in(party):
    return [row["name"] for row in party["rows"]]


def test_a_stranger_hosts_and_another_joins_and_neither_is_doubled_by_a_second_tap():
    host, guest = Stranger(), Stranger()
    party = host.post("parties").json()
    assert (party["deals"], party["seconds"], party["hosts"], party["rows"]) == (3, 8, True, [])
    assert host.post("parties").json()["id"] == party["id"]
    for _ in range(2):
        seen = join(guest, party, " Zoë ")
        assert (names_in(seen), seen["me"]["name"], seen["hosts"]) == (["Zoë"], "Zoë", False)
    assert host.post("parties").json()["id"] != party["id"]


@pytest.mark.parametrize(
    "typed",
    [
        "cfh347",
        " CFH 347\n",
        "cfh-347.",
        "\uff23FH\uff1347",
        "CFH\u00a0347\u200b",
        "\u0421F\u041d347",
    ],
)
def test_a_code_is_taken_as_people_type_it(people, typed):
    party = host_party(people[0])
    Party.objects.update(code="CFH347")
    assert join(people[1], {"code": typed})["id"] == party["id"]


@pytest.mark.parametrize("typed", ["CFH349", "", "CFH\0", "O" * 2000])
def test_a_wrong_code_gets_a_sentence_and_makes_no_guest(people, typed):
    host_party(people[0])
    Party.objects.update(code="CFH347")
    guest = Stranger()
    status, message = refusal(try_to_join(guest, {"code": typed}))
    assert (status, "Check it with the host" in message) == (404, True)
    assert "sessionid" not in guest.http.cookies


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ANNA", "has that name"),
        ("\u0410nna", "has that name"),
        ("<b>x</b>", "but not “<”"),
        ("Admin", "kept for the site"),
        ("x" * 25, "2 to 24 characters"),
        ("  ", "Type a name"),
        (None, "Type a name"),
    ],
)
def test_a_name_follows_the_rules_for_names_and_is_not_taken_twice(people, name, cause):
    party = host_party(people[0])
    join(Stranger(), party, "Anna")
    assert cause in try_to_join(Stranger(), party, name).json()["message"]
    assert Seat.objects.count() == 1


def test_a_hundred_get_in_from_one_address_while_guessing_is_limited(settings):
    settings.KINGSITE_RATE_LIMITS = True
    party = host_party(Stranger())
    guesser = Stranger()
    answers = [try_to_join(guesser, {"code": "XXXXXX"}).status_code for _ in range(100)]
    assert set(answers[:60]) == {404}
    assert answers.count(429) > 30
    assert try_to_join(guesser, host_party(Stranger("10.0.0.2"))).status_code == 429

    for number in range(100):
        join(Stranger(), party, f"Pupil-{number}")
    status, message = refusal(try_to_join(Stranger(), party))
    assert (status, "is full" in message) == (422, True)


@pytest.mark.parametrize("language", ["en", "de", "fr", "es"])
def test_given_names_are_all_different_and_follow_the_rules_for_names(language):
    given = []
    with translation.override(language):
        for _ in range(Party.MOST_PLAYERS):
            given.append(names.given_name(beside=given))
    assert len(set(given)) == Party.MOST_PLAYERS
    for name in given:
        validate_new_name(name)


def test_giving_out_names_replaces_the_typed_ones(people):
    host, ada, bob = people
    party = host_party(host)
    join(ada, party, "Rude")
    do(host, party, "options", given_names=True)
    assert {"Rude", "Ruder"}.isdisjoint(given := names_in(join(bob, party, "Ruder")))
    assert names_in(do(host, party, "options", given_names=True)) == given


def test_the_host_renames_removes_and_closes_the_door(people):
    host, ada, bob = people
    party = running_party(host, ada, bob)
    first, second = (row["seat"] for row in party["rows"])
    assert names_in(do(host, party, f"seats/{first}/rename", name="Ada")) == ["Ada", "Player-2"]
    assert names_in(do(host, party, f"seats/{second}/remove")) == ["Ada"]
    seen = read(bob, party)
    assert (seen["removed"], seen["me"], seen["game"]) == (True, None, None)
    assert refusal(try_to_join(bob, party)) == (403, "The host has removed you from this party.")

    do(host, party, "options", door_open=False)
    assert "no new players" in refusal(try_to_join(Stranger(), party, "Late"))[1]
    assert join(ada, party)["me"]["name"] == "Ada"
    assert names_in(play_deal(party, {ada: careless})) == ["Ada"]


def test_only_the_host_runs_a_party(people):
    host, ada, _ = people
    party = join(ada, host_party(host))
    seat = f"seats/{party['me']['seat']}"
    actions = ["start", "pause", "resume", "skip", "end", "options", "again"]
    for visitor in (ada, Stranger()):
        for action in [*actions, f"{seat}/rename", f"{seat}/remove"]:
            for party_id in (party["id"], "open"):
                answer = visitor.post(f"parties/{party_id}/{action}", {"name": "Eve"})
                assert refusal(answer) == (403, "Only the party’s host can do this.")


@pytest.mark.parametrize(
    "options", [{"deals": 0}, {"deals": 6}, {"seconds": 2}, {"seconds": 31}, {"seconds": "8"}]
)
def test_options_past_their_limits_are_refused_by_name(options):
    status, message = refusal(Stranger().post("parties", options))
    assert (status, f"“{next(iter(options))}”" in message) == (400, True)


def test_an_empty_party_does_not_start_and_a_second_start_changes_nothing(people):
    host, ada, _ = people
    party = host_party(host)
    assert "Nobody has joined" in refusal(host.post(f"parties/{party['id']}/start"))[1]
    join(ada, party)
    assert [do(host, party, "start")["deal"] for _ in range(2)] == [1, 1]
    assert Game.objects.count() == 1


def test_again_keeps_the_room_and_its_code(people):
    host, ada, bob = people
    party = running_party(host, ada)
    join(bob, party)
    play_deal(party, {ada: careless})
    assert "press “Play again”" in refusal(try_to_join(Stranger(), party))[1]

    again = do(host, party, "again")
    assert do(host, party, "again")["id"] == again["id"] == read(ada, party)["next"]
    assert (again["code"], again["status"]) == (party["code"], "waiting")
    assert [(row["name"], row["score"]) for row in again["rows"]] == [("Player-1", 0), ("cy", 0)]
    slow = join_party(viewer=Viewer(guest="slow"), party_id=party["id"], name="Slow")
    assert slow.id == again["id"]


def test_a_party_and_its_names_are_deleted_after_30_days_and_an_account_keeps_its_game(people):
    host, ada, _ = people
    guest = Stranger()
    play_deal(running_party(host, ada, guest), {ada: careless, guest: careless})
    host_party(host, seconds=9)
    for days, left in [(0.9, 2), (29, 1), (31, 0)]:
        then = timezone.now() - timedelta(days=days)
        Party.objects.update(created_at=then)
        Party.objects.exclude(finished_at=None).update(finished_at=then)
        while clean_up():
            pass
        assert Party.objects.count() == left
    assert (Seat.objects.count(), Game.objects.get().player_id) == (0, ada.viewer.player_id)
    assert ada.http.get(f"/games/{Game.objects.get().id}/").status_code == 200
    assert list(faults()) == []
