"""The states that the browser builds for a relaxed game are those that the server would send."""

import random
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from game.engine import Rules
from game.engine.progress import Act
from game.engine.solver import solve
from game.models import Game
from game.play.states import state_at, versions
from tests.support.games import account, send, start
from tests.support.node import map_in_node
from tests.support.parties import CARELESS_LOSES, careless

STATES = """
import { positionsOf, stateOf } from "./offline/history.js";

function run(game) {
  const positions = positionsOf(game);
  return positions.map((_, version) => stateOf(game, positions, version));
}
"""


@pytest.fixture
def uneven_clock(monkeypatch):
    """Each reading is some whole milliseconds later, as in a browser."""
    dice, now = random.Random("clock"), datetime(2026, 1, 1, tzinfo=UTC)

    def read():
        nonlocal now
        now += timedelta(milliseconds=dice.randrange(3000))
        return now

    monkeypatch.setattr(timezone, "now", read)


def lose(viewer, game):
    while not game.position.is_over:
        send(viewer, game, careless(game.position.view))


def win_after_a_loss(viewer, game):
    send(viewer, game, "hint")
    lose(viewer, game)
    send(viewer, game, *["undo"] * len(game.progress.line))
    send(viewer, game, *[step for move in solve(game.position) for step in (move, "hint")][:-1])


def accept_a_loss_and_go_on(viewer, game):
    lose(viewer, game)
    send(viewer, game, "resign", "undo", "undo", "hint", "resign")


def give_up(viewer, game):
    send(viewer, game, careless(game.position.view), "resign")


def kept(game):
    """A stored game, as the browser would keep it. It leaves the cells of an undo out."""
    actions = [
        [it.type, [] if it.type == Act.UNDO else it.cells, round(it.at.timestamp() * 1e3), it.why]
        for it in game.actions.order_by("version")
    ]
    return {"id": game.id, "seed": game.seed, "rules": game.rules, "actions": actions}


@pytest.mark.parametrize("rules", Rules)
def test_each_state_of_a_kept_game_is_the_servers(db, uneven_clock, rules):
    games = []
    for play in (win_after_a_loss, accept_a_loss_and_go_on, give_up):
        viewer = account(play.__name__[:12])
        game = start(viewer, kind="relaxed", rules=rules)
        Game.objects.filter(pk=game.pk).update(seed=CARELESS_LOSES)
        game.refresh_from_db()
        play(viewer, game)
        games.append(game)

    for game, states in zip(games, map_in_node(STATES, [kept(it) for it in games]), strict=True):
        for version, state in zip(versions(game), states, strict=True):
            expected = state_at(game, version, now=None).model_dump(mode="json")
            assert state == expected | {"player": None}
    assert [game.outcome for game in games] == ["won", "lost", "resigned"]
