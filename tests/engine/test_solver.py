from functools import cache

import pytest

from game.engine import Phase, Position
from game.engine.cards import MARKS
from game.engine.players import centre_first
from game.engine.solver import is_winnable, solve
from tests.plays import NO_PAIRS, WON, random_line, reference_line


def wins(position, line):
    for move in line:
        position = position.play(move)
    return position.phase is Phase.WON


@cache
def exhaustive(position):
    """Tries every move, but for placing on only one cell of each mark."""
    if position.is_over:
        return position.phase is Phase.WON
    moves = position.legal_moves
    if position.phase is Phase.PLACING:
        moves = {MARKS[move.cell]: move for move in moves}.values()
    return any(exhaustive(position.play(move)) for move in moves)


def late_positions(seeds):
    """Each position one move off a winning line, late in the game."""
    for seed in seeds:
        position = Position.deal(str(seed))
        for move in solve(position) or ():
            if len(position.stock) <= 12:
                yield from map(position.play, position.legal_moves)
            position = position.play(move)


def test_it_agrees_with_an_exhaustive_search_late_in_the_game():
    answers = [
        (is_winnable(position), exhaustive(position)) for position in late_positions(range(70))
    ]
    assert all(ours == theirs for ours, theirs in answers)
    assert answers.count((True, True)) > 100
    assert answers.count((False, False)) > 100


def test_a_position_is_winnable_exactly_when_one_of_its_moves_leaves_it_so():
    seen = set()
    for seed in range(12):
        position = Position.deal(str(seed))
        while not position.is_over:
            winnable = is_winnable(position)
            assert winnable == any(
                is_winnable(position.play(move)) for move in position.legal_moves
            )
            seen.add(winnable)
            position = position.play(centre_first(position.view))
    assert seen == {True, False}


def test_its_lines_win_by_the_rules():
    lines = [
        (position, solve(position))
        for seed in range(25)
        for position, _, _ in random_line(str(seed))
    ]
    solved = [(position, line) for position, line in lines if line is not None]
    assert len(solved) > 50
    assert all(wins(position, line) for position, line in solved)


def test_about_half_of_all_deals_can_be_won():
    share = sum(is_winnable(Position.deal(str(seed))) for seed in range(1500)) / 1500
    assert share == pytest.approx(0.5138, abs=0.035)


def test_every_position_of_a_won_game_is_winnable():
    assert all(is_winnable(after) for _, _, after in reference_line(WON))


def test_a_deal_whose_board_fills_without_a_pair_cannot_be_won():
    assert solve(Position.deal(NO_PAIRS["seed"])) is None


def test_a_finished_game_needs_no_moves_or_has_none():
    *_, (_, _, won) = reference_line(WON)
    assert solve(won) == ()
    assert solve(Position.deal(WON["seed"]).resign()) is None
