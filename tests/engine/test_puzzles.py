import json
from collections import Counter
from importlib.resources import files

import pytest

from game.engine import Place, puzzles
from game.engine.advisor import chances
from game.engine.cards import CENTRE, MARKS
from game.engine.checks import check_view
from game.engine.guide import Rule, rule_for
from tests.engine.test_reasons import is_true
from tests.plays import random_line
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


def test_no_wrong_answer_is_told_that_it_has_the_best_chance():
    wrong = [
        (it, move)
        for it in puzzles.shipped().values()
        for move in it.chances
        if move not in it.best
    ]
    codes = {puzzle.explain(move)["code"] for puzzle, move in wrong}
    assert "lower_odds" in codes
    assert codes.isdisjoint({"best_odds", "good_odds"})


def test_a_second_best_answer_to_a_mistake_gets_its_own_reason():
    differing = 0
    for before, move, _ in (step for seed in range(30) for step in random_line(str(seed))):
        puzzle = puzzles.Puzzle.of("own", before.view, move)
        for good in puzzle.best if move not in puzzle.best else ():
            reason = puzzle.explain(good)
            if isinstance(good, Place):
                assert (reason["code"] == "centre") == (MARKS[good.cell] == CENTRE)
            assert reason["code"] != "best_odds"
            assert "rule" in reason or not rule_for(puzzle.view, good=good, bad=move)
            differing += reason["code"] not in (puzzle.why["code"], "good_odds")
    assert differing
