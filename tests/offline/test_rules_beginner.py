"""The browser's simulated beginner finds deals and ways back that can really be won."""

import random
import re

import pytest

from game.engine import Phase, Position, Rules
from game.engine.deals import clean_seed
from game.engine.players import beginner, wins
from game.engine.progress import Progress, act_of
from game.engine.solver import is_winnable
from tests.support.node import map_in_node

# With seeded dice, each run tests the same deals.
SEEDED = """
import { findSeed, undosToWin } from "./offline/beginner.js";
import { positionsOf } from "./offline/history.js";

let dice = 1;
Math.random = () => (dice = (dice * 48271) % 2147483647) / 2147483647;
crypto.getRandomValues = (bytes) => bytes.map(() => Math.random() * 256);
"""


def can_be_won(position):
    """The solver never spends a life, so with lives a win by the engine's beginner counts too."""
    player = beginner(random.Random("proof"))
    tries = 200 if position.lives else 0
    return is_winnable(position) or any(wins(position, player) for _ in range(tries))


def found_seeds(rules, count):
    return map_in_node(SEEDED + "const run = findSeed;", [rules] * count)


@pytest.mark.parametrize("rules", Rules)
def test_found_seeds_are_clean_and_their_deals_can_be_won(rules):
    seeds = found_seeds(rules, 20)

    assert len(set(seeds)) == 20
    for seed in seeds:
        assert re.fullmatch("[0-9a-f]{32}", seed)
        assert clean_seed(seed) == seed
        assert can_be_won(Position.deal(seed, rules))


def test_a_seed_that_would_be_read_as_a_number_is_passed_over():
    script = """
    let draws = 0;
    const digit = () => Math.floor(Math.random() * 10);
    const byte = () => (draws <= 100 ? digit() * 16 + digit() : Math.random() * 256);
    crypto.getRandomValues = (bytes) => (draws++, bytes.map(byte));
    const run = (rules) => [findSeed(rules), draws];
    """

    [(seed, draws)] = map_in_node(SEEDED + script, [Rules.EASY])

    assert draws > 100
    assert not seed.isdecimal()


@pytest.mark.parametrize("rules", Rules)
def test_the_way_back_from_a_loss_leads_to_a_position_that_can_be_won(rules):
    dice, lines = random.Random(rules), {}
    for seed in found_seeds(rules, 20):
        progress = Progress.of(seed, rules=rules)
        while not progress.position.is_over:
            move = dice.choice(progress.position.legal_moves)
            progress = progress.after(act_of(move), move.cells)
        if progress.position.phase is Phase.LOST:
            lines[seed] = progress.line
    games = [
        {"seed": seed, "rules": rules, "actions": [(act_of(move), move.cells) for move in line]}
        for seed, line in lines.items()
    ]

    script = "const run = (game) => undosToWin(positionsOf(game).at(-1));"
    undos = dict(zip(lines, map_in_node(SEEDED + script, games), strict=True))

    assert len(lines) >= 5
    for seed, line in lines.items():
        assert 0 < undos[seed] <= len(line)
        assert can_be_won(Progress.of(seed, line[: -undos[seed]], rules).position)
    # Going back to the deal would always do, but is of little help.
    assert sum(undos.values()) < sum(map(len, lines.values())) / 2
