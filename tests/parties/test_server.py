"""Parties on a running site: sockets, the clock, and what fails underneath."""

import contextlib
import signal
import sqlite3
from pathlib import Path

import pytest
from django.utils import timezone

from game.core.locks import locking
from game.core.viewers import Viewer
from game.engine import deal
from game.models import Party
from game.parties.joining import join_party
from game.parties.open_table import put_to_sleep
from game.parties.storing import lock_party, save
from tests.support.drill import Stage
from tests.support.parties import (
    best,
    careless,
    do,
    game_of,
    host_party,
    join,
    pin_deal,
    play_deal,
    play_turn,
    read,
    running_party,
)
from tests.support.programs import wait_for


def party_where(socket, condition=lambda party: True):
    return socket.next("party", lambda message: condition(message["party"]))["party"]


def card_on(socket, version):
    def is_it(message):
        return message["state"]["version"] == version and message["state"]["card"]

    return socket.next("state", is_it)["state"]["card"]


def without_clock(party):
    return party | {"ends_in_ms": None}


def test_sockets_follow_a_turn_and_get_no_card_or_placement_early(site):
    host, ada, bob = site.guest(), site.guest(), site.player()
    party = host_party(host)
    wall = host.socket(f"parties/{party['id']}")
    assert party_where(wall) == party
    join(ada, party, "Ada"), join(bob, party)
    phone = ada.socket(f"parties/{party['id']}", query="rows=1")
    assert party_where(wall, lambda party: party["people"] == 2)["hosts"]
    do(host, party, "start")
    seen = party_where(phone, lambda party: party["game"])
    assert without_clock(seen) == without_clock(ada.get(f"parties/{party['id']}", rows=1).json())
    cards = deal(Party.objects.get(pk=party["id"]).seeds[0])

    game = ada.socket(f"games/{seen['game']}")
    state = game.state()
    game.send({"type": "place", "cell": state["legal"][0][0], "version": 0})
    assert game.state(1)["waiting"]
    moved = party_where(wall, lambda party: party["moved"] == 1)
    assert {row["board"] for row in moved["rows"]} == {"--" * 16}
    assert bob.socket(f"games/{seen['game']}").close_code() == 4403
    assert f'"{cards[1]}"' not in str(wall.received + game.received).replace("'", '"')

    play_turn(bob, party)
    assert card_on(game, 1) == cards[1]
    for socket in (wall, phone):
        assert party_where(socket, lambda party: party["turn"] == 2)["card"] == cards[1]


def test_a_players_socket_has_only_the_best_rows_unless_it_asks_for_more(site):
    host, ada = site.guest(), site.guest()
    party = host_party(host)
    for number in range(11):
        join_party(viewer=Viewer(guest=f"guest{number}"), party_id=party["id"], name=f"No{number}")
    join(ada, party, "Ada")
    for visitor, query, rows in [(host, "", 12), (ada, "", 10), (ada, "rows=200", 12)]:
        seen = party_where(visitor.socket(f"parties/{party['id']}", query=query))
        assert len(seen["rows"]) == rows
    assert seen["me"]["name"] == "Ada"


def test_the_clock_ends_a_turn_though_nobody_is_connected(site):
    host, ada = site.guest(), site.guest()
    party = running_party(host, ada, seconds=3)
    wait_for(lambda: read(ada, party)["turn"] > 1, what="the next turn")
    assert read(ada, party)["me"]["missed"] >= 1
    Party.objects.filter(pk=party["id"]).delete()


def test_the_turn_that_decided_a_deal_follows_its_end(site):
    host, ada, bob = site.guest(), site.guest(), site.guest()
    party = pin_deal(running_party(host, ada, bob))
    play_deal(party, {ada: best, bob: careless})
    wall = host.socket(f"parties/{party['id']}")
    review = party_where(wall, lambda party: party["review"])["review"]
    assert review["decisions"] > read(host, party)["turn"]
    turn = review["deciding_turn"]
    assert (turn["slipped"], turn["played_by"]) == (1, 2)
    assert turn["played_chance"] < turn["advised_chance"]
    replay = bob.get(f"games/{read(bob, party)['game']}/replay").json()["states"]
    before = next(state for state in replay if state["board"] == turn["board"])
    assert replay[before["version"] + 1]["last"]["cells"] == turn["played"] != turn["advised"]


def test_the_socket_of_an_unknown_or_deleted_party_is_closed(site):
    host = site.guest()
    assert host.socket("parties/nothing").close_code() == 4404
    party = host_party(host)
    party_where(wall := host.socket(f"parties/{party['id']}"))
    Party.objects.filter(pk=party["id"]).delete()
    assert wall.close_code() == 4404


def test_the_open_table_plays_for_a_spectator_and_sleeps_once_they_have_gone(make_site):
    site = make_site()
    visitor = site.guest()
    socket = visitor.socket("parties/open")
    assert len(party_where(socket, lambda party: party["ends_in_ms"])["rows"]) == 3
    with site.database():
        Party.objects.update(due_at=timezone.now())
    party = party_where(socket, lambda party: party["turn"] > 1)
    assert (party["people"], sum(party["last_turn"]["cells"])) == (0, 3)

    with site.database(), locking():
        put_to_sleep(stored := lock_party(party["id"]))
        save(stored)
    party_where(socket, lambda party: party["status"] == "waiting" and party["ends_in_ms"])
    with site.database():
        Party.objects.update(due_at=timezone.now())
    party_where(socket, lambda party: party["status"] == "running")
    socket.connection.close()
    wait_for(lambda: read(visitor, party)["ends_in_ms"] is None, what="its sleep")


def in_mid_turn(host, ada, bob):
    """In the second turn, in which only ada has moved."""
    party = running_party(host, ada, bob)
    play_turn(ada, party), play_turn(bob, party)
    play_turn(ada, party)
    return party


def assert_goes_on(party, ada, bob):
    def has_more_time():
        answer = bob.get(f"parties/{party['id']}")
        return answer.status_code == 200 and answer.json()["length_ms"] > 30_000

    wait_for(has_more_time, what="a new start of the turn's clock")
    assert (read(bob, party)["turn"], game_of(ada, party)["waiting"]) == (2, True)
    play_turn(bob, party)
    party = read(bob, party)
    assert (party["turn"], [row["missed"] for row in party["rows"]]) == (3, [0, 0])


def test_a_party_goes_on_at_the_same_turn_after_the_server_was_killed(make_site):
    site = make_site()
    host, ada, bob = (site.guest() for _ in range(3))
    party = in_mid_turn(host, ada, bob)
    site.stop(signal.SIGKILL)
    with site.database():
        Party.objects.update(due_at=timezone.now())
    site.start()
    assert_goes_on(party, ada, bob)


@pytest.mark.one_stack("it names its database")
def test_a_party_goes_on_at_the_same_turn_after_sqlite_was_locked(make_site):
    site = make_site(DATABASE_URL="")
    host, ada, bob = (site.guest() for _ in range(3))
    party = in_mid_turn(host, ada, bob)
    socket = bob.socket(f"games/{read(bob, party)['game']}")
    state = socket.state()
    (file,) = Path(site.env["KINGSITE_DATA"]).glob("*.sqlite3")
    with contextlib.closing(sqlite3.connect(file, isolation_level=None, timeout=30)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        socket.send({"type": "place", "cell": state["legal"][0][0], "version": 1})
        assert socket.next("error")["code"] == "unavailable"
    assert_goes_on(party, ada, bob)


@pytest.mark.server
@pytest.mark.one_stack("it names its database")
def test_a_party_spans_two_workers_and_outlives_outages_of_postgresql_and_redis(borrow_site):
    with contextlib.closing(Stage()) as stage:
        site = borrow_site(stage.site)
        host, ada, bob = (site.guest() for _ in range(3))
        party = in_mid_turn(host, ada, bob)
        stage.postgres.stop()
        wait_for(lambda: "not available" in site.log, what="the outage")
        stage.postgres.start()
        for worker in site.workers:
            with site.only(worker):
                wait_for(lambda: site.guest().http.get("/healthz").json()["status"] == "ok")
        assert_goes_on(party, ada, bob)

        games, walls = [], []
        for worker, player in zip(site.workers, (ada, bob), strict=True):
            game_id = read(player, party)["game"]
            with site.only(worker):
                games.append(player.socket(f"games/{game_id}"))
                walls.append(host.socket(f"parties/{party['id']}"))
                games[-1].state(), party_where(walls[-1])
        for version in (2, 3):
            for socket, player in zip(games, (ada, bob), strict=True):
                (cell,) = game_of(player, party)["legal"][0]
                socket.send({"type": "place", "cell": cell, "version": version})
            (card,) = {card_on(socket, version + 1) for socket in games}
            for wall in walls:
                party_where(wall, lambda party, card=card: party["card"] == card)
            stage.redis.stop()
