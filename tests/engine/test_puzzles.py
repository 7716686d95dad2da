import json
from collections import Counter
from importlib.resources import files

import pytest

from game.engine import puzzles
from game.engine.advisor import chances
from game.engine.checks import check_view
from game.engine.guide import Rule
from tests.engine.test_reasons import is_true
from training.puzzles import CERTAINTY, shape_of

ALL = list(puzzles.shipped().values())


def test_a_thousand_ship_for_every_rule_and_without_twins():
    assert len({shape_of(puzzle.view) for puzzle in ALL}) == len(ALL) >= 1000
    by_rule = Counter(puzzle.why["rule"] for puzzle in ALL)
    assert min(by_rule[rule] for rule in Rule) >= 10


def test_each_has_the_advisors_chances_a_wrong_move_and_a_true_reason():
    for puzzle in ALL:
        check_view(puzzle.view)
        assert puzzle.chances == pytest.approx(chances(puzzle.view), abs=1e-4), puzzle.id
        assert len(puzzle.best) < len(puzzle.chances), puzzle.id
        assert any(is_true(puzzle.view, move, **puzzle.why) for move in puzzle.best), puzzle.id


def test_each_was_confirmed_by_rollouts():
    lines = (files("game.engine") / puzzles.FILE).read_text().splitlines()
    for fields in map(json.loads, lines):
        assert fields["margin"] >= CERTAINTY
        assert fields["wins"][0] > max(fields["wins"][1:])
