"""The hint that the browser gives without a connection."""

import random
from collections import Counter
from functools import cache

import pytest

from game.engine import Rules
from game.engine.cards import CELLS, CENTRE, MARKS, PIPS
from game.engine.moves import Place, Remove
from game.engine.players import centre_first
from game.engine.progress import Progress, act_of
from game.engine.rules import removals, with_cards
from tests.support.node import map_in_node

HINTS = """
import { plainHint } from "./offline/coach.js";
import { positionsOf } from "./offline/history.js";

const run = (game) => positionsOf(game).slice(0, -1).map(plainHint);
"""


@cache
def boards_after_clearing(board):
    pairs = list(removals(board))
    nexts = (with_cards(board, [(cell, None) for cell in cells]) for cells in pairs)
    return set().union(*map(boards_after_clearing, nexts)) if pairs else {board}


def choices(board, move):
    """For each card of a removal that could stay instead: its mark, and those of equal cards."""
    ends = boards_after_clearing(board)
    return [
        (MARKS[cell], {MARKS[it] for it in CELLS if PIPS.get(board[it]) == PIPS[board[cell]]})
        for cell in move.cells
        if any(end[cell] for end in ends)
    ]


def is_true(why, view, move):
    """Whether the sentence that `play/hint.js` has for this reason holds."""
    board, cell = view.board, move.cells[0]
    free = Counter(mark for mark, card in zip(MARKS, board, strict=True) if card is None)
    match move, why:
        case Place(), {"code": "blocked", "card": card}:
            return view.is_blocked and card == board[cell]
        case Place(), {"code": "face", "mark": mark}:
            return not view.is_blocked and view.card[0] == mark
        case Place(), {"code": "centre"}:
            return MARKS[cell] == CENTRE
        case Place(), {"code": "roomy"}:
            return not free[CENTRE] and free[MARKS[cell]] == max(free.values())
        case Remove(), {"code": "makes_room"}:
            return view.rules is Rules.EASY or all(len(it) == 1 for _, it in choices(board, move))
        case Remove(), {"code": "must_go"}:
            return not choices(board, move)
        case Remove(), {"code": "frees", "mark": mark}:
            return any(own == mark and len(marks) > 1 for own, marks in choices(board, move))
    return False


@pytest.mark.parametrize(
    ("rules", "codes"),
    [
        (Rules.CLASSIC, {"must_go", "frees"}),
        (Rules.EASY, set()),
        (Rules.LIVES, {"must_go", "frees", "blocked"}),
    ],
)
def test_a_plain_hint_is_the_centre_first_move_and_its_reason_is_true(rules, codes):
    dice, games, views = random.Random(rules), [], []
    for number in range(60):
        games.append({"seed": f"hints-{number}", "rules": rules, "actions": []})
        position = Progress.of(games[-1]["seed"], rules=rules).position
        while not position.is_over:
            views.append(position.view)
            move = dice.choice([centre_first(position.view), dice.choice(position.legal_moves)])
            games[-1]["actions"].append((act_of(move), move.cells))
            position = position.play(move)

    hints = [hint for game in map_in_node(HINTS, games) for hint in game]

    for view, hint in zip(views, hints, strict=True):
        assert tuple(hint["cells"]) == centre_first(view).cells, view
        assert is_true(hint["why"], view, centre_first(view)), (hint, view)
    given = {hint["why"]["code"] for hint in hints}
    assert given == {"face", "centre", "roomy", "makes_room", *codes}
