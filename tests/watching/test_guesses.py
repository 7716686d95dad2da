import pytest

from game.engine import Rules
from game.engine.cards import MARKS
from game.models import Game
from tests.plays import message_of
from tests.support.races import race_of
from tests.support.stories import EVENTFUL, played

MOVES, POSITIONS = played(EVENTFUL)
#: After this many moves the 3 of hearts is up. It belongs in a corner, and goes to the centre.
AT, CORNER, CENTRE = 43, 12, 5


def guess(socket, cell, version=AT):
    """Returns once the server has counted it."""
    socket.send({"type": "guess", "version": version, "cell": cell})
    socket.send({"type": "ping"})
    socket.next("pong")


def watching(site, state):
    socket = site.guest().socket(f"games/{state['id']}")
    socket.state(state["version"])
    return socket


@pytest.fixture
def game(site):
    ada = site.player()
    return ada, ada.play(ada.start(EVENTFUL), MOVES[:AT])


def test_strangers_guess_and_after_the_move_all_but_the_player_see_the_choices(site, game):
    ada, state = game
    own = ada.socket(f"games/{state['id']}")
    spectators = [watching(site, state) for _ in range(4)]
    guess(spectators[0], CENTRE)
    for spectator, cell in zip(spectators, [CORNER, CORNER, CENTRE], strict=False):
        guess(spectator, cell)
    assert not any(each["type"] == "guesses" for each in spectators[0].received)

    own.send(message_of(MOVES[AT], AT))
    audience = [{CORNER: 2, CENTRE: 1}.get(cell, 0) for cell in range(16)]
    expected = {"type": "guesses", "card": "3H", "audience": audience, "player": CENTRE}
    for spectator in spectators:
        assert spectator.next("guesses") == expected | {"advisor": 0, "good": [0, 7, 11, CORNER]}
    own.send({"type": "ping"})
    own.next("pong")
    assert {message["type"] for message in own.received} <= {"state", "watchers", "pong"}


@pytest.mark.parametrize(
    ("cell", "version", "code"),
    [
        (1, AT, "illegal"),
        (CORNER, AT - 1, "stale"),
        (CORNER, AT + 1, "stale"),
        (16, AT, "malformed"),
    ],
)
def test_a_guess_that_cannot_count_is_refused(site, game, cell, version, code):
    spectator = watching(site, game[1])
    spectator.send({"type": "guess", "version": version, "cell": cell})
    assert spectator.next("error")["code"] == code


def test_the_player_cannot_guess(game):
    ada, state = game
    own = ada.socket(f"games/{state['id']}")
    own.send({"type": "guess", "version": AT, "cell": CORNER})
    assert own.next("error")["message"] == "Only spectators can guess."


def test_under_the_easy_rules_a_guess_is_compared_with_the_player(site):
    ada = site.guest()
    state = ada.start(kind="relaxed", rules="easy")
    Game.objects.filter(pk=state["id"]).update(seed=EVENTFUL)
    at = next(version for version, each in enumerate(POSITIONS) if each.card[0] not in "KQJ")
    state = ada.play(state, MOVES[:at])
    spectator = watching(site, state)
    guess(spectator, CENTRE, at)
    # A hint makes a version, and leaves the guess standing.
    state = ada.post(f"games/{state['id']}/actions", {"type": "hint", "version": at}).json()
    ada.post(f"games/{state['id']}/actions", {"type": "place", "cell": 6, "version": at + 1})
    choices = spectator.next("guesses")
    assert (choices["advisor"], choices["player"], choices["good"]) == (None, 6, [5, 6, 9, 10])
    assert choices["audience"][CENTRE] == 1


def test_in_a_running_race_the_audience_cannot_signal_by_its_count(site):
    ada, bob = site.player(), site.player()
    _, own, rivals = race_of(ada, bob)
    Game.objects.filter(pk__in=[own["id"], rivals["id"]]).update(seed=EVENTFUL)
    rivals, own = bob.play(rivals, MOVES[:AT]), ada.play(own, MOVES[:AT])
    spectator = watching(site, own)
    ada.play(own, MOVES[AT : AT + 2])
    guess(spectator, CORNER)
    bob.play(rivals, MOVES[AT : AT + 1])
    choices = spectator.next("guesses")
    assert (choices["audience"], choices["player"]) == (None, CENTRE)


def test_a_free_undo_does_not_bring_the_advisors_cell(site):
    # The last of these moves costs a life, and takes up the 5 of clubs.
    moves, positions = played("s49", Rules.LIVES)
    at = 1 + next(version for version, each in enumerate(positions) if each.view.is_blocked)
    ada = site.guest()
    state = ada.start(kind="warmup")
    Game.objects.filter(pk=state["id"]).update(seed="s49")
    state = ada.play(state, moves[:at])
    assert (state["card"], state["undo"]) == ("5C", "free")
    spectator = watching(site, state)
    guess(spectator, state["legal"][0][0], at)
    state = ada.post(f"games/{state['id']}/actions", {"type": "undo", "version": at}).json()
    spectator.state(state["version"])

    # Answers come in their order, so the first one must be for a later card.
    state = ada.play(state, moves[at - 1 : at + 1])
    for move in moves[at + 1 :]:
        cells = [cell for cell, *_ in state["legal"]]
        if state["card"] and len({MARKS[cell] for cell in cells}) > 1:
            spectator.state(state["version"])
            guess(spectator, cells[0], state["version"])
            ada.play(state, [move])
            break
        state = ada.play(state, [move])
    assert spectator.next("guesses")["card"] == state["card"]
