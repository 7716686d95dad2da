"""Each reason is checked against the rules, not against the code that gives it."""

from collections import Counter

from game.engine import Position
from game.engine.advisor import advise, chances
from game.engine.cards import CENTRE, MARKS, PIPS, ZONES
from game.engine.guide import rule_for
from game.engine.puzzles import shipped
from game.engine.reasons import why, why_not
from game.engine.rules import removals, with_cards


def cleared(board):
    ways = [with_cards(board, [(cell, None) for cell in cells]) for cells in removals(board)]
    return {end for way in ways for end in cleared(way)} if ways else {board}


def free_marks(board):
    return Counter(mark for mark, card in zip(MARKS, board, strict=True) if card is None)


def is_true(view, move, code, mark=None, count=None, rule=None):
    free, cell = free_marks(view.board), move.cells[0]
    due = Counter(card[0] for card in view.unseen)
    others = [other for other in free if other != MARKS[cell]]
    ranks = [card and card[0] for card in view.board]
    roomy = [other for other in others if free[other] >= free[MARKS[cell]]]
    alike = [other for other in roomy if due[other] <= due[MARKS[cell]]]
    going = {c for cells in removals(view.board) for c in cells}
    stuck = Counter(MARKS[c] for c in range(16) if view.board[c] in PIPS and c not in going)

    def stays_open(mark):
        last = next(c for c in ZONES[mark] if view.board[c] is None)
        ends = cleared(with_cards(view.board, [(last, view.card)]))
        return any(free_marks(board)[mark] for board in ends)

    claims = {
        "face": lambda: view.card[0] == mark == MARKS[cell],
        "only_cell": lambda: free.total() == 1,
        "only_zone": lambda: not others,
        "no_difference": lambda: len(set(chances(view).values())) == 1,
        "centre": lambda: MARKS[cell] == CENTRE,
        "borrows": lambda: CENTRE in others and is_true(view, move, "leaves"),
        "keeps_open": lambda: mark in others and free[mark] == 1 and due[mark] > 0,
        "most_room": lambda: MARKS[cell] == mark and all(free[mark] > free[o] for o in others),
        "fewest_due": lambda: due[mark] == count and all(count < due[o] for o in roomy),
        "twin": lambda: CENTRE in others and view.card[0] in [ranks[c] for c in ZONES[CENTRE]],
        "locks": lambda: mark in others and free[mark] == 1 and not stays_open(mark),
        "joins": lambda: (
            is_true(view, move, "leaves") and all(stuck[MARKS[cell]] > stuck[o] for o in alike)
        ),
        "apart": lambda: all(stuck[MARKS[cell]] < stuck[o] for o in alike),
        "all_open": lambda: all(free[face] > (face == MARKS[cell]) for face in "KQJ" if due[face]),
        "leaves": lambda: any(
            cell in cells for cells in removals(with_cards(view.board, [(cell, view.card)]))
        ),
        "any_order": lambda: (
            len({str(sorted(free_marks(b).items())) for b in cleared(view.board)}) == 1
        ),
        "must_go": lambda: all(b[c] is None for b in cleared(view.board) for c in move.cells),
        "frees": lambda: any(
            MARKS[c] == mark and MARKS[other] != mark and ranks[other] == ranks[c]
            for c in move.cells
            for other in range(16)
            if view.board[other] in PIPS
        ),
        "best_odds": lambda: True,
    }
    return claims[code]()


def test_the_reason_for_a_hint_is_true_and_seldom_vague():
    codes = Counter()
    for seed in range(80):
        position = Position.deal(str(seed))
        while not position.is_over:
            move = advise(position.view).move
            reason = why(position.view, move)
            assert is_true(position.view, move, **reason), (position, reason)
            codes[reason["code"]] += 1
            position = position.play(move)
    assert len(codes) == 19
    assert codes["best_odds"] < codes.total() / 8


def test_the_reason_against_a_wrong_answer_tells_it_from_the_right_one():
    codes = Counter()
    for puzzle in shipped().values():
        view, best, free = puzzle.view, puzzle.best[0], free_marks(puzzle.view.board)
        for played in puzzle.chances.keys() - puzzle.best:
            reason = why_not(view, played, best=best, reason=puzzle.why)
            mark = MARKS[played.cells[0]]
            codes[reason["code"]] += 1
            if reason["code"] == "less_room":
                assert reason["mark"] == mark
                assert free[mark] < free[MARKS[best.cells[0]]]
            else:
                assert reason.get("rule") == rule_for(view, good=best, bad=played)
                assert reason["code"] != "keeps_open" or reason["mark"] == mark
    assert codes["less_room"] > 50
    assert codes["lower_odds"] < codes.total() / 5
