"""The states that the browser builds for a relaxed game are those that the server would send."""

import random
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from django.utils import timezone

from game.engine import Rules
from game.engine.players import centre_first
from game.engine.progress import Act, Progress, act_of
from game.engine.risk import risk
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
    """It reads whole milliseconds, as a browser's does, and is sometimes set back."""
    dice, now = random.Random("clock"), datetime(2026, 1, 1, tzinfo=UTC)

    def read():
        nonlocal now
        now += timedelta(milliseconds=dice.randrange(-1000, 3000))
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


def test_a_risk_halfway_between_two_roundings_is_rounded_as_the_server_does():
    def lines():
        for number in count():
            progress = Progress.of(seed := f"halfway-{number}")
            while not progress.position.is_over:
                move = centre_first(progress.position.view)
                progress = progress.after(act_of(move), move.cells)
                if risk(progress.position.view) == 1 / 32:
                    yield seed, progress.line

    seed, line = next(lines())
    actions = [(act_of(move), move.cells, 0) for move in line]

    [states] = map_in_node(STATES, [{"seed": seed, "rules": "classic", "actions": actions}])

    assert states[-1]["risk"] == round(1 / 32, 4) == 0.0312
