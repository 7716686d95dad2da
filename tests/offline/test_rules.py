"""The rules in the browser agree with the engine's."""

import random
from collections import Counter

import pytest

from game.engine import IllegalMove, Rules
from game.engine.cards import CELLS
from game.engine.coach import dangers
from game.engine.moves import MalformedMove
from game.engine.players import centre_first
from game.engine.progress import Act, Progress, act_of
from game.engine.risk import risk
from tests.support.node import map_in_node

GAMES_UNDER_EACH_RULES = 700

PLAY = """
import { dangers, risk } from "./offline/coach.js";
import { after, canUndo, faceUp, legalMoves, score, start } from "./offline/rules.js";

function run({ seed, rules, actions }) {
  let position = start(seed, rules);
  const describe = () => {
    const { phase, reason, board, stock, removed, lives } = position;
    const cards = { board, stock: stock.join(), removed: removed.join(), card: faceUp(position) };
    const help = { risk: risk(position), dangers: dangers(position), undo: canUndo(position) };
    const legal = legalMoves(position);
    return { phase, reason, lives, score: score(position), legal, ...cards, ...help };
  };
  const act = ([type, cells]) => {
    const next = after(position, type, cells);
    position = next ?? position;
    return next && describe();
  };
  return [describe(), ...actions.map(act)];
}
"""


def describe(progress):
    position, view = progress.position, progress.position.view
    return {
        "phase": position.phase,
        "reason": position.reason,
        "lives": position.lives,
        "score": position.score,
        "legal": [list(move.cells) for move in view.legal_moves],
        "board": list(position.board),
        "stock": ",".join(position.stock),
        "removed": ",".join(position.removed),
        "card": position.card,
        "risk": risk(view),
        "dangers": [{"cells": list(it.cells), "mark": mark} for it, mark in dangers(view).items()],
        "undo": progress.can_undo,
    }


def any_action(position, dice, care):
    """Mostly a legal move, which is the centre-first one in the share `care` of them."""
    roll = dice.random()
    if position.is_over:
        return dice.choice([*Act, Act.UNDO]), [dice.choice(CELLS)]
    if roll < 0.08:
        cells = dice.choices(range(-1, 17), k=dice.choice([0, 1, 1, 1, 2, 2, 3]))
        return dice.choice([Act.PLACE, Act.REMOVE]), cells
    if roll < 0.13:
        return dice.choices([Act.UNDO, Act.HINT, Act.RESIGN], [15, 4, 1])[0], []
    view = position.view
    move = centre_first(view) if dice.random() < care else dice.choice(view.legal_moves)
    return act_of(move), dice.sample(move.cells, len(move.cells))


def engine_after(progress, act, cells):
    if act is Act.PLACE and len(cells) != 1:
        return None  # The engine has no way to say this.
    try:
        return progress.after(act, tuple(cells))
    except (IllegalMove, MalformedMove):
        return None


def events(act, before, after):
    """What an action has put to the test."""
    if after is None:
        return [f"illegal {act}"]
    old, new = before.position, after.position
    happened = {
        act.value: True,
        new.reason or new.phase: not old.is_over,
        "undone loss": old.is_over and act is Act.UNDO,
        "accepted loss": old.is_over and act is Act.RESIGN,
        "lost life": (new.lives or 0) < (old.lives or 0),
        "undone life": (new.lives or 0) > (old.lives or 0),
        "last life lost": new.lives == 0 and old.lives == 1,
        "removal while placing": act is Act.REMOVE and old.card,
    }
    return [event for event, did in happened.items() if did]


def play_in_engine(seed, rules, seen):
    """The actions, and the position at the deal and after each. An illegal one gives None."""
    dice = random.Random(f"{seed} {rules}")
    care = dice.choice([0, 0.7, 1])
    progress = Progress.of(seed, rules=rules)
    actions, described = [], [describe(progress)]
    while not (progress.position.is_over and dice.random() < 0.5):
        act, cells = any_action(progress.position, dice, care)
        after = engine_after(progress, act, cells)
        seen.update(events(act, progress, after))
        actions.append((act, cells))
        described.append(after and describe(after))
        progress = after or progress
    return actions, described


@pytest.mark.parametrize(
    ("rules", "special"),
    [
        (Rules.CLASSIC, []),
        (Rules.EASY, ["removal while placing"]),
        (Rules.LIVES, ["lost life", "undone life", "last life lost"]),
    ],
)
def test_each_position_of_seeded_games_is_the_engines(rules, special):
    seen = Counter()
    seeds = [f"{rules}-{number}" for number in range(GAMES_UNDER_EACH_RULES)]
    played = [play_in_engine(seed, rules, seen) for seed in seeds]
    games = [
        {"seed": seed, "rules": rules, "actions": actions}
        for seed, (actions, _) in zip(seeds, played, strict=True)
    ]

    for game, (_, ours), theirs in zip(games, played, map_in_node(PLAY, games), strict=True):
        for number, (engine, browser) in enumerate(zip(ours, theirs, strict=True)):
            assert browser == engine, f"{game['seed']} after {game['actions'][:number]}"

    endings = ["won", "no_place", "no_pairs", "resigned", "undone loss", "accepted loss"]
    expected = [*Act, *(f"illegal {act}" for act in Act), *endings, *special]
    assert {event: seen[event] for event in expected if seen[event] < 5} == {}
    positions = [each for _, described in played for each in described if each]
    assert any(position["dangers"] for position in positions)
    assert any(position["risk"] for position in positions) == (rules is not Rules.EASY)
