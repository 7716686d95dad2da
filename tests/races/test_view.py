"""A race that follows its moves shows just what a fresh read of it would."""

import random

import pytest

from game.models import Game
from game.play.room import GameChanged
from game.play.selectors import get_game
from game.play.visibility import spectator_state
from game.races.selectors import race_state
from game.races.spectating import RaceView
from tests.plays import WON
from tests.support.games import send
from tests.support.races import running

pytestmark = pytest.mark.usefixtures("known_deal")


def pass_on(view, game):
    return view.add(GameChanged.from_game(get_game(game.id)))


def without_clocks(value):
    if isinstance(value, dict):
        return {k: without_clocks(v) for k, v in value.items() if k not in ("now", "elapsed_ms")}
    return [without_clocks(each) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_the_database_after_every_action(seed, ada, bob, cy):
    race, *games = running(ada, bob, cy)
    chance, view, held_back = random.Random(seed), RaceView(race.id), 0
    for turn in range(70):
        viewer, game = chance.choice(list(zip((ada, bob, cy), games, strict=True)))
        if game.position.is_over or game.outcome == "resigned":
            continue
        step = chance.choice(game.position.legal_moves)
        if viewer != ada and game.progress.can_undo and chance.random() < 0.1:
            step = chance.choice(["undo", "undo", "resign"]) if not game.outcome else "undo"
        send(viewer, game, step)
        if Game.objects.get(pk=game.id).shown:
            break
        assert pass_on(view, game)
        state, states = view.snapshot()
        fresh = [race_state(race.id), *(spectator_state(get_game(each.id)) for each in games)]
        assert [without_clocks(each.model_dump()) for each in (state, *states)] == [
            without_clocks(each.model_dump()) for each in fresh
        ]
        held_back += any(each.ahead for each in states)
        if turn == 35:
            view = RaceView(race.id)
    assert held_back > 10


def test_after_a_missed_move_it_asks_to_be_read_again_and_a_repeated_one_changes_nothing(ada, bob):
    race, hers, his = running(ada, bob)
    view = RaceView(race.id)
    send(ada, hers, WON["steps"][0])
    assert pass_on(view, hers)
    assert pass_on(view, hers)
    send(bob, his, *WON["steps"][:2])
    assert not pass_on(view, his)
    assert [(game.version, game.ahead) for game in view.snapshot()[1]] == [(0, 1), (0, 0)]
