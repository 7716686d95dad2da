from dataclasses import FrozenInstanceError
from itertools import combinations

import pytest
from hypothesis import given, settings, strategies as st

from game.engine import IllegalMove, MalformedMove, Phase, Place, Position, Reason, Remove
from game.engine.cards import CELLS, DECK
from game.engine.moves import Fault
from tests.plays import NO_PAIRS, VECTORS, WON, random_line, reference_line

lines = st.one_of(
    st.builds(random_line, st.integers(0, 10**6).map(str), st.integers(0, 99)),
    st.sampled_from(VECTORS["games"]).map(reference_line),
).map(list)

EVERY_MOVE = [
    *map(Place, CELLS),
    *(Remove(cells) for size in (1, 2) for cells in combinations(CELLS, size)),
]


@pytest.mark.parametrize("game", VECTORS["games"], ids=lambda game: game["seed"])
def test_the_reference_games_are_reproduced(game):
    for step, (_, _, position) in zip(game["steps"], reference_line(game), strict=True):
        assert step["after"] == {
            "phase": position.phase,
            "reason": position.reason,
            "board": list(position.board),
            "card": position.card,
            "stock": len(position.stock),
            "score": position.score,
        }


@given(lines)
def test_all_52_cards_are_always_accounted_for(line):
    for _, _, position in line:
        cards = [*filter(None, position.board), *position.stock, *position.removed]
        assert sorted(cards) == sorted(DECK)


@given(lines)
def test_undo_restores_the_position_before(line):
    for before, move, after in line:
        if after.phase is not Phase.WON:
            assert after.undo(move) == before


def accepts(position, move):
    try:
        position.play(move)
    except IllegalMove:
        return False
    return True


@settings(max_examples=25)
@given(lines)
def test_legal_is_exactly_what_is_accepted(line):
    for _, _, position in line:
        accepted = [move for move in EVERY_MOVE if accepts(position, move)]
        assert list(position.legal_moves) == sorted(accepted, key=lambda move: move.cells)
        assert bool(accepted) != position.is_over


def test_a_position_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        Position.deal("1").phase = Phase.WON


def test_a_position_does_not_print_its_stock():
    position = Position.deal("1")
    assert position.stock[1] not in repr(position)


def test_there_is_no_undo_after_a_win_or_a_resignation():
    *_, (before, move, won) = reference_line(WON)
    for position in (won, before.resign()):
        with pytest.raises(IllegalMove, match="over"):
            position.undo(move)


def test_resigning_loses_and_hides_the_card():
    position = Position.deal("1").resign()
    assert (position.phase, position.reason, position.card) == (Phase.LOST, Reason.RESIGNED, None)


FULL = next(after for *_, after in reference_line(WON) if after.phase is Phase.CLEARING)


@pytest.mark.parametrize(
    ("position", "move", "fault"),
    [
        (Position.deal("0"), Place(5), Fault.WRONG_MARK),
        (Position.deal("1").play(Place(5)), Place(5), Fault.CELL_TAKEN),
        (Position.deal("1").play(Place(5)), Remove((5,)), Fault.MUST_PLACE),
        (FULL, Place(5), Fault.MUST_CLEAR),
        (FULL, Remove((FULL.board.index("JH"),)), Fault.FACE_STAYS),
        (FULL, Remove((0, 1)), Fault.NOT_TEN),
        (FULL.play(Remove((2,))), Remove((2,)), Fault.CELL_EMPTY),
        (list(reference_line(NO_PAIRS))[-1][2], Place(5), Fault.GAME_OVER),
    ],
)
def test_an_illegal_move_says_why(position, move, fault):
    with pytest.raises(IllegalMove) as refusal:
        position.play(move)
    assert refusal.value.fault is fault


@pytest.mark.parametrize("cell", [-1, 16, True, 5.0, "5", None])
def test_a_cell_is_an_integer_on_the_board(cell):
    with pytest.raises(MalformedMove, match=repr(cell)):
        Place(cell)


@pytest.mark.parametrize("cells", [(), (1, 1), (1, 2, 3), (16,)])
def test_a_removal_has_one_cell_or_two(cells):
    with pytest.raises(MalformedMove):
        Remove(cells)
