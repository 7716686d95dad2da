"""Turns in step: what a player may know and do, and what the server does for them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.core.hooks import faults
from game.engine import deal
from game.models import Game, Party
from game.parties.clock import settle_turns
from tests.support.games import settle
from tests.support.parties import (
    best,
    careless,
    do,
    game_of,
    join,
    pin_deal,
    play_deal,
    play_turn,
    read,
    run_out,
    running_party,
)

pytestmark = pytest.mark.django_db(transaction=True)


def seed_of(party):
    return Party.objects.get(pk=party["id"]).seeds[-1]


def column(party, name):
    return {row["name"]: row[name] for row in party["rows"]}


def send(visitor, state, **action):
    return visitor.post(f"games/{state['id']}/actions", {"version": state["version"], **action})


def test_the_next_card_comes_when_all_have_moved(people):
    ada, bob, host = people
    party = running_party(host, ada, bob)
    cards = deal(seed_of(party))
    assert (party["status"], party["deal"], party["turn"]) == ("running", 1, 1)
    assert (party["card"], party["game"]) == (cards[0], None)
    assert 0 < party["ends_in_ms"] <= 30_000

    state = play_turn(ada, party)
    for seen in (state, game_of(ada, party), ada.get(f"games/{state['id']}/replay").json()):
        seen = seen.get("states", [seen])[-1]
        assert (seen["waiting"], seen["card"], seen["legal"], seen["risk"]) == (
            True,
            None,
            [],
            None,
        )
    party = read(bob, party)
    assert column(party, "moved") == {"Player-1": True, "Player-2": False}
    assert set(column(party, "board").values()) == {"--" * 16}
    assert bob.get(f"games/{state['id']}").status_code == 403

    play_turn(bob, party)
    party, state = read(ada, party), game_of(ada, party)
    assert (party["turn"], party["card"], party["moved"]) == (2, cards[1], 0)
    assert (state["waiting"], state["card"], state["version"]) == (False, cards[1], 1)
    assert party["last_turn"]["cells"][state["board"].index(cards[0])] == 2


def test_a_player_who_waits_learns_nothing_by_trying(people):
    ada, bob, host = people
    party = running_party(host, ada, bob)
    for help_ in ("hint", "undo"):
        refusal = send(ada, game_of(ada, party), type=help_).json()
        assert refusal["message"] == "This game has no hints and no undo."
    state = play_turn(ada, party)
    tries = [{"type": "place", "cell": cell} for cell in range(16)] + [{"type": "resign"}]
    answers = {send(ada, state, **action).json()["message"] for action in tries}
    assert answers == {"You have moved. Wait for the next card."}


def test_a_deal_is_played_to_the_podium_and_nobody_is_out_before_the_card_is_turned(people):
    ada, bob, host = people
    party = pin_deal(running_party(host, ada, bob))
    while not game_of(bob, party)["result"]:
        waiting = play_turn(bob, party, careless)
        assert waiting["phase"] in ("placing", "clearing")
        assert (waiting["reason"], waiting["result"], waiting["card"]) == (None, None, None)
        assert column(read(ada, party), "status")["Player-2"] == "playing"
        play_turn(ada, party)
    out, party = game_of(bob, party), read(bob, party)
    assert (out["reason"], out["result"]["outcome"], out["card"]) == (
        "no_place",
        "lost",
        party["card"],
    )
    assert (party["me"]["status"], party["playing"], out["seed"]) == ("out", 1, None)
    assert bob.get(f"games/{read(ada, party)['game']}").status_code == 403

    party = play_deal(party, {ada: best})
    rows = [(row["rank"], row["name"], row["score"], row["lives"]) for row in party["rows"]]
    assert rows == [(1, "Player-1", 52, 3), (2, "Player-2", out["score"], 0)]
    assert (party["status"], party["ends_in_ms"]) == ("finished", None)
    assert bob.get(f"games/{party['game']}").json()["seed"] == seed_of(party)
    assert not Game.objects.filter(ranked=True).exists()
    assert list(faults()) == []


def test_verify_finds_a_tally_that_differs_from_the_games(people):
    ada, _, host = people
    party = play_deal(pin_deal(running_party(host, ada)), {ada: careless})
    stored = Party.objects.get()
    stored.tallies[str(party["me"]["seat"])]["deals"] = [[52, 3]]
    stored.save()
    assert list(faults()) == [f"party {party['id']}: its tallies differ from its games"]


def test_the_server_moves_for_whoever_misses_a_turn_and_charges_the_whole_limit(people):
    ada, bob, host = people
    party = running_party(host, ada, bob)
    before = game_of(bob, party)
    play_turn(ada, party)
    run_out(party)
    party = read(bob, party)
    assert (party["turn"], game_of(bob, party)["version"]) == (2, 1)
    me = party["me"]
    assert (me["rank"], me["missed"], me["thinking_ms"], me["just_missed"]) == (2, 1, 30_000, True)

    late = send(bob, before, type="place", cell=before["legal"][0][0])
    assert late.status_code == 409
    assert "That turn is over" in late.json()["message"]


@pytest.mark.parametrize("way_back", ["move", "back"])
def test_after_three_misses_running_a_player_is_not_waited_for_until_they_return(people, way_back):
    ada, bob, host = people
    party = running_party(host, ada, bob)
    for _ in range(3):
        play_turn(ada, party)
        run_out(party)
    play_turn(ada, party)
    party = read(bob, party)
    assert (party["turn"], party["me"]["status"], party["me"]["missed"]) == (5, "away", 4)

    if way_back == "move":
        play_turn(bob, party)
        play_turn(ada, party)
    else:
        do(bob, party, "back")
    turn = read(bob, party)["turn"]
    play_turn(ada, party)
    party = read(bob, party)
    assert (party["turn"], party["me"]["status"]) == (turn, "playing")


def test_a_room_in_which_all_are_away_does_not_rush_through_the_deal(people):
    ada, _, host = people
    party = running_party(host, ada)
    for _ in range(4):
        run_out(party)
    settle_turns()
    party = read(ada, party)
    assert (party["turn"], party["length_ms"], party["me"]["status"]) == (5, 30_000, "away")


def test_a_clearing_is_one_longer_turn_which_the_server_can_finish(people):
    ada, bob, host = people
    party = running_party(host, ada, bob)
    for _ in range(16):
        play_turn(ada, party), play_turn(bob, party)
    party = read(ada, party)
    assert (party["phase"], party["card"], party["length_ms"]) == ("clearing", None, 75_000)
    cleared = play_turn(ada, party)["removed"]
    run_out(party)
    assert sorted(card[0] for card in game_of(bob, party)["removed"]) == sorted(
        card[0] for card in cleared
    )
    party = read(ada, party)
    assert (party["turn"], party["phase"]) == (18, "placing")
    assert sum(party["last_turn"]["cells"]) == 2 * len(cleared)


def test_scores_add_up_over_deals_and_a_latecomer_plays_from_the_next(people):
    ada, bob, host = people
    party = running_party(host, ada, deals=2)
    late = join(bob, party)
    assert (late["game"], late["me"]["status"], late["me"]["rank"]) == (None, "watching", None)
    party = play_deal(party, {ada: careless})
    first = party["me"]["score"]
    assert (party["status"], party["phase"], party["deal"]) == ("running", "break", 1)

    Party.objects.update(due_at=timezone.now())
    settle()
    party = play_deal(party, {ada: careless, bob: careless})
    second = game_of(bob, party)["score"]
    assert column(party, "score") == {"Player-1": first + second, "bob": second}
    assert (party["status"], party["deal"]) == ("finished", 2)
    assert list(faults()) == []


def test_a_pause_holds_the_turn_and_ends_by_itself_if_the_host_has_gone(people):
    ada, _, host = people
    party = running_party(host, ada)
    assert do(host, party, "pause")["ends_in_ms"] is None
    play_turn(ada, party)
    assert read(ada, party)["turn"] == 1
    assert do(host, party, "resume")["turn"] == 2

    do(host, party, "pause")
    run_out(party)
    party = read(ada, party)
    assert (party["paused"], party["turn"], party["me"]["missed"]) == (False, 2, 0)


def test_a_skip_that_comes_twice_skips_once(people):
    ada, _, host = people
    party = running_party(host, ada)
    assert [do(host, party, "skip", deal=1, turn=1)["turn"] for _ in range(2)] == [2, 2]


def test_a_turn_that_is_long_overdue_begins_anew_as_the_server_was_away(people):
    ada, _, host = people
    party = running_party(host, ada)
    Party.objects.update(due_at=timezone.now() - timedelta(seconds=3))
    settle_turns()
    party = read(ada, party)
    assert (party["turn"], party["me"]["missed"], party["length_ms"]) == (1, 0, 40_000)


def test_nobody_waits_for_a_player_who_has_left(people):
    ada, bob, host = people
    party = running_party(host, ada, bob)
    play_turn(ada, party)
    party = do(bob, party, "leave")
    assert (party["turn"], party["me"]["status"], party["people"]) == (2, "left", 1)
    assert game_of(bob, party)["result"]["outcome"] == "resigned"


def test_joining_another_party_leaves_the_first_for_good_and_shows_no_card_of_it(people):
    ada, bob, host = people
    first = running_party(host, ada, bob, deals=2)
    state = play_turn(ada, first)
    second = running_party(host, ada)
    replay = ada.get(f"games/{state['id']}/replay").json()["states"]
    assert [each["card"] for each in replay] == [first["card"], None, None]

    play_deal(first, {bob: careless})
    first = do(host, first, "skip")
    assert (first["deal"], column(first, "status")) == (
        2,
        {"Player-1": "left", "Player-2": "playing"},
    )
    assert game_of(ada, second)["legal"]


def test_again_leaves_out_those_who_have_gone_on_to_another_party(people):
    ada, bob, host = people
    first = play_deal(running_party(host, ada, bob), {ada: careless, bob: careless})
    running_party(ada, ada)
    assert list(column(do(host, first, "again"), "name")) == ["Player-2"]


@pytest.mark.parametrize("during", ["placing", "break"])
def test_the_host_ends_a_party_early_with_the_scores_so_far(people, during):
    ada, bob, host = people
    party = running_party(host, ada, bob, deals=3)
    for _ in range(10):
        play_turn(ada, party), play_turn(bob, party)
    if during == "break":
        play_deal(party, {ada: careless, bob: careless})
    assert do(host, party, "pause")["phase"] == during
    for _ in range(2):
        party = do(host, party, "end")
        assert (party["status"], party["deal"], party["paused"]) == ("finished", 1, False)
    state = game_of(ada, party)
    assert (state["result"]["score"], state["seed"]) == (
        column(party, "score")["Player-1"],
        seed_of(party),
    )
    assert (do(host, party, "again")["deals"], list(faults())) == (3, [])


def test_whoever_was_away_at_the_end_is_not_waited_for_in_the_next_party(people):
    ada, bob, host = people
    party = running_party(host, ada, bob)
    for _ in range(3):
        play_turn(ada, party)
        run_out(party)
    do(host, party, "end")
    party = do(host, do(host, party, "again"), "start")
    play_turn(ada, party), play_turn(ada, party)
    assert read(ada, party)["turn"] == 3
