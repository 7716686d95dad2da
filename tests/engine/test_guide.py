import pytest

from game.engine import Phase, Position, View, guide
from game.engine.advisor import effect_of, outcomes
from game.engine.layout import RANK_OF, Layout
from game.engine.players import centre_first, play_out
from game.engine.solver import is_winnable
from game.puzzles.lessons import LESSONS


def choose_with_ties_as_in_play(view):
    chosen, layout = guide.choose(view), Layout.of(view)
    ties = [move for move in view.legal_moves if not guide.rule_for(view, good=chosen, bad=move)]
    if view.card:
        return min(ties, key=lambda move: effect_of(view, move))
    goal = max(layout.cleared(), key=lambda end: guide._of_clearing(end, guide.RULES))
    return next(it for it in ties if goal in outcomes(layout, view.phase, effect_of(view, it)))


def test_the_quick_program_wins_the_same_deals_and_more_than_centre_first():
    starts = [start for n in range(700) if is_winnable(start := Position.deal(str(n)))]
    slow = [play_out(start, choose_with_ties_as_in_play).phase is Phase.WON for start in starts]
    quick = [guide.play(RANK_OF[card[0]] for card in start.stock) for start in starts]
    assert slow == quick
    assert sum(slow) > sum(play_out(start, centre_first).phase is Phase.WON for start in starts)


@pytest.mark.parametrize("rule", guide.Rule)
def test_each_diagram_lights_the_move_that_its_rule_decides(rule):
    lesson = LESSONS[rule]
    words = lesson.board.replace("/", " ").split()
    board = tuple(word.rstrip(".*") or None for word in words)
    card = None if lesson.card == "back" else lesson.card
    view = View(Phase.PLACING if card else Phase.CLEARING, board, card, ())
    chosen = guide.choose(view)
    alike = [move for move in view.legal_moves if effect_of(view, move) == effect_of(view, chosen)]
    assert {cell for move in alike for cell in move.cells} == {
        cell for cell, word in enumerate(words) if word.endswith("*")
    }
    assert rule in {guide.rule_for(view, good=chosen, bad=other) for other in view.legal_moves}
    cards = [card for card in (*board, card) if card]
    assert len(set(cards)) == len(cards)
