import random
from dataclasses import replace
from functools import cache
from importlib.resources import files

import pytest

from game.engine import IllegalMove, Phase, Position, View, network
from game.engine.advisor import EXACT_CARDS, advise, chance, chances
from game.engine.cards import MARKS
from game.engine.layout import Layout
from game.engine.players import Strength, choose, is_fair, play_out
from game.engine.solver import solve
from tests.plays import NO_PLACE, WON, random_line, reference_line

VIEWS = [before.view for seed in range(12) for before, _, _ in random_line(str(seed))]


def test_every_legal_move_gets_a_chance_and_the_advice_is_the_best():
    for view in VIEWS:
        options = chances(view)
        assert tuple(options) == view.legal_moves
        assert all(0 <= value <= 1 for value in options.values())
        move, best = advise(view)
        assert options[move] == best == max(options.values()) == chance(view)


def test_a_finished_game_has_a_certain_chance_and_no_advice():
    *_, (_, _, won) = reference_line(WON)
    *_, (_, _, lost) = reference_line(NO_PLACE)
    assert (chance(won.view), chance(lost.view)) == (1, 0)
    with pytest.raises(IllegalMove):
        advise(lost.view)


def test_it_matters_which_of_two_equal_cards_is_removed():
    # Only corners are missing their face cards, and one 3 is in a corner.
    board = "3C QC QD KC JC 3D 7C JD JH 2C 4C JS KD QH QS 9C"
    options = chances(View(Phase.CLEARING, tuple(board.split()), None, ()))
    corner, centre = options.values()
    assert [move.cells for move in options] == [(0, 6), (5, 6)]
    assert corner > centre


@pytest.mark.parametrize("ranks", [("A9", "9A"), ("2846", "4628")])
def test_ranks_that_play_the_same_part_get_the_same_chances(ranks):
    swap = str.maketrans(*ranks)
    for view in VIEWS[::3]:
        board, (card,), removed = (
            tuple(card and card.translate(swap) for card in cards)
            for cards in (view.board, [view.card], view.removed)
        )
        assert chances(View(view.phase, board, card, removed)) == chances(view)


def test_a_chance_does_not_depend_on_what_is_evaluated_with_it():
    layouts = [Layout.of(view) for view in VIEWS if view.card]
    net = network.shipped()
    assert net.chances(layouts) == [net.chances([layout])[0] for layout in layouts]


@cache
def by_the_rules(position):
    """The best chance, averaged over every card that could lie next, using only the rules."""
    if position.is_over:
        return float(position.phase is Phase.WON)
    moves = position.legal_moves
    if position.card:
        moves = {MARKS[move.cell]: move for move in moves}.values()
    unseen = position.view.unseen
    stocks = [(card, *(other for other in unseen if other != card)) for card in unseen] or [()]
    shuffles = [replace(position, stock=(*filter(None, [position.card]), *s)) for s in stocks]
    return max(
        sum(by_the_rules(each.play(move)) for each in shuffles) / len(shuffles) for move in moves
    )


def test_the_last_cards_are_worked_out_exactly():
    found = []
    for seed in range(30):
        position = Position.deal(str(seed))
        for move in solve(position) or ():
            if position.card and len(position.view.unseen) == EXACT_CARDS - 1:
                found.append(chance(position.view))
                assert found[-1] == pytest.approx(by_the_rules(position))
            position = position.play(move)
    assert sum(0 < value < 1 for value in found) >= 5


def test_the_weights_are_small():
    assert len((files("game.engine") / network.WEIGHTS).read_bytes()) < 2_000_000


def test_a_deal_is_fair_when_the_advisor_wins_it_and_weaker_players_win_fewer():
    seeds = [str(seed) for seed in range(500)]
    fair = [seed for seed in seeds if is_fair(seed)]
    assert 25 <= len(fair) <= 55

    def wins(strength, seed):
        end = play_out(Position.deal(seed), lambda view: choose(view, strength))
        return end.phase is Phase.WON

    casual, steady, master = (sum(wins(each, seed) for seed in fair) for each in Strength)
    assert 0 < casual < steady < master == len(fair)
    assert not any(wins(Strength.MASTER, seed) for seed in seeds[:60] if seed not in fair)


@pytest.mark.parametrize("strength", Strength)
def test_each_strength_always_makes_the_same_legal_move(strength):
    for view in random.Random(1).sample(VIEWS, 60):
        assert choose(view, strength) == choose(view, strength)
        assert choose(view, strength) in view.legal_moves
