import pytest

from game.engine import Remove
from game.engine.advisor import chance
from game.models import Game
from tests.plays import message_of
from tests.support.races import race_of
from tests.support.stories import EVENTFUL, played, told

MOVES, POSITIONS = played(EVENTFUL)


def heard(socket):
    """The types of all that has arrived."""
    socket.send({"type": "ping"})
    socket.next("pong")
    return {message["type"] for message in socket.received}


def sealed_game(player, moves):
    state = player.start()
    Game.objects.filter(pk=state["id"]).update(seed=EVENTFUL)
    return player.play(state, MOVES[:moves])


def test_spectators_hear_of_a_mistake_after_the_move_and_the_player_does_not(site):
    ada = site.player()
    state = sealed_game(ada, 43)
    path = f"games/{state['id']}"
    own, spectator = ada.socket(path), site.guest().socket(path)
    spectator.next("odds")
    assert "commentary" not in heard(spectator)

    own.send(message_of(MOVES[43], 43))
    (remark,) = spectator.next("commentary")["remarks"]
    assert remark == remark | {"version": 44, "code": "mistake", "card": "3H", "bad": [5]}
    assert remark["good"] == [0]
    assert remark in site.guest().get(f"{path}/commentary").json()["remarks"]
    assert "commentary" not in heard(own)
    assert ada.get(f"{path}/commentary").status_code == 403


def test_a_finished_game_tells_its_player_and_a_stranger_the_same_story(site):
    ada = site.player()
    route = f"games/{sealed_game(ada, len(MOVES))['id']}/commentary"
    story = ada.get(route).json()
    assert story == site.guest().get(route).json()
    said = [(remark["version"], remark["code"]) for remark in story["remarks"]]
    assert said == [(version, remark.code) for version, _, remark in told(POSITIONS)]
    assert story["chances"] == [round(chance(each.view), 4) for each in POSITIONS]


def test_no_chance_is_told_of_a_removal_that_can_be_taken_back_for_free(site):
    first = next(index for index, move in enumerate(MOVES) if isinstance(move, Remove))
    last = next(v for v, each in enumerate(POSITIONS) if v > first and each.card)
    assert last > first + 1
    ada, stranger = site.player(), site.guest()
    state = sealed_game(ada, first + 1)
    assert state["undo"] == "free"
    spectator = stranger.socket(f"games/{state['id']}")
    spectator.state(first + 1)
    assert len(stranger.get(f"games/{state['id']}/commentary").json()["chances"]) <= first
    ada.play(state, MOVES[first + 1 : last])
    assert spectator.next("odds")["version"] == last


@pytest.mark.parametrize("rivals_moves", [43, 44])
def test_a_racer_is_remarked_on_only_once_every_rival_has_placed_that_card(site, rivals_moves):
    ada, bob, stranger = site.player(), site.player(), site.guest()
    _, own, rivals = race_of(ada, bob)
    Game.objects.filter(pk__in=[own["id"], rivals["id"]]).update(seed=EVENTFUL)
    rivals = bob.play(rivals, MOVES[:rivals_moves])
    ada.play(own, MOVES[:48])
    story = stranger.get(f"games/{own['id']}/commentary").json()
    assert story["chances"] == []
    assert max(remark["version"] for remark in story["remarks"]) <= rivals_moves
    assert ("mistake" in [remark["code"] for remark in story["remarks"]]) == (rivals_moves == 44)
    if rivals_moves == 43:
        spectator = stranger.socket(f"games/{own['id']}")
        spectator.state(43)
        bob.play(rivals, MOVES[43:44])
        assert [each["version"] for each in spectator.next("commentary")["remarks"]] == [44]
