import signal
from operator import itemgetter

from game.advisor.jobs import line_of
from game.engine.players import Strength
from tests.support.programs import wait_for
from tests.support.races import race_of, seed_of, skip_countdown, wait_for_race


def race_where(socket, condition):
    return socket.next("race", lambda message: condition(message["race"]))["race"]


def test_a_spectator_follows_a_race_from_the_waiting_room_to_the_rematch(site):
    ada, bob = site.player(), site.player()
    route = f"races/{ada.post('races').json()['id']}"
    socket = site.guest().socket(route)
    assert socket.next("race")["race"]["maker"] == ada.name
    bob.post(f"{route}/join")
    race_where(socket, lambda race: len(race["racers"]) == 2)
    ada.post(f"{route}/start")
    race_where(socket, lambda race: race["status"] == "countdown")
    # Nobody asks for the race, so it is the timer that deals.
    race = race_where(socket, lambda race: race["status"] == "running")
    assert race["now"] >= race["starts_at"]
    for racer in (ada, bob):
        racer.post(f"{route}/leave")
    assert race_where(socket, lambda race: race["status"] == "finished")["seed"] == seed_of(race)
    again = bob.post(f"{route}/rematch").json()["id"]
    assert race_where(socket, lambda race: race["rematch"])["rematch"] == again


def test_a_board_catches_up_on_its_own_socket_as_the_slowest_moves(site):
    ada, bob = site.player(), site.player()
    race, leading, trailing = race_of(ada, bob)
    line = line_of(seed_of(race), Strength.MASTER)
    own, watched = (visitor.socket(f"games/{leading['id']}") for visitor in (ada, bob))
    ada.play(leading, line[:10])
    bob.play(trailing, line[:4])
    # A game is read before its horizon, so the first state at that version may be less ahead.
    watched.next(
        "state", lambda message: itemgetter("version", "ahead")(message["state"]) == (4, 6)
    )
    states = [message["state"] for message in watched.received if message["type"] == "state"]
    assert max(state["version"] for state in states) == 4
    for racer in (ada, bob):
        racer.post(f"races/{race['id']}/leave")
    for socket in (own, watched):
        state = socket.next("state", lambda message: message["state"]["seed"])["state"]
        assert (state["version"], state["ahead"]) == (11, 0)


def test_a_move_that_turns_no_card_past_the_horizon_sends_nothing(site):
    ada, bob = site.player(), site.player()
    race, leading, trailing = race_of(ada, bob)
    line = line_of(seed_of(race), Strength.MASTER)
    leading = ada.play(leading, line[:15])
    socket = bob.socket(f"races/{race['id']}")
    socket.next("race")
    ada.play(leading, line[15:16])
    # A newcomer's greeting shows that the room has read the race since that move.
    site.guest().socket(f"races/{race['id']}").next("race")
    bob.play(trailing, line[:1])
    following = socket.next("race")["race"]
    assert following["racers"] != socket.received[0]["race"]["racers"]


def test_the_socket_of_an_unknown_or_abandoned_race_is_closed(site):
    ada = site.player()
    unknown = ada.socket("races/nothing")
    assert (unknown.next("error")["code"], unknown.close_code()) == ("not_found", 4404)
    route = f"races/{ada.post('races').json()['id']}"
    socket = ada.socket(route)
    socket.send({"type": "place", "cell": 5, "version": 0})
    assert socket.next("error")["code"] == "malformed"
    assert ada.post(f"{route}/leave").json() == {"race": None}
    assert socket.close_code() == 4404


def test_races_go_on_after_the_server_was_killed(make_site):
    site = make_site()
    ada, bob, cy = site.player(), site.player(), site.player()
    with site.database():
        race, first, _ = race_of(ada, bob)
        line = line_of(seed_of(race), Strength.MASTER)
        solo = cy.post("races", {"advisor": 3}).json()
        skip_countdown(solo["id"])
    wait_for_race(cy, solo["id"], "running")
    first = ada.play(first, line[:20])
    site.stop(signal.SIGKILL)
    site.start()

    def advisor_ahead():
        return cy.get(f"races/{solo['id']}").json()["racers"][1]["state"]["ahead"]

    ahead = advisor_ahead()
    wait_for(lambda: advisor_ahead() > ahead, what="the advisor's next move")
    ada.play(first, line[20:])
    over = bob.post(f"races/{race['id']}/leave").json()["race"]
    assert [(racer["score"], racer["place"]) for racer in over["racers"]] == [(52, 1), (0, 2)]
