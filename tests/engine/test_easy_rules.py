import random
from dataclasses import replace
from functools import cache
from itertools import pairwise

from hypothesis import given, strategies as st

from game.engine import Phase, Place, Position, Reason, Remove, Rules, View, coach
from game.engine.cards import DECK, MARKS
from game.engine.players import beginner, centre_first, is_gentle, wins as is_won
from game.engine.progress import Act, Progress, act_of
from game.engine.risk import risk
from game.engine.rules import open_cells, removals
from game.engine.solver import is_winnable, solve

seeds = st.integers(0, 10**6).map(str)


def wandering(seed, rules=Rules.EASY, care=0.6):
    """Each `Progress` of a game that is played well in part, and otherwise at random."""
    dice, progress = random.Random(seed), Progress.of(seed, rules=rules)
    yield progress
    while not (position := progress.position).is_over:
        careful = dice.random() < care
        move = centre_first(position.view) if careful else dice.choice(position.legal_moves)
        yield (progress := progress.after(act_of(move), move.cells))


def view_of(board, card, rules=Rules.EASY):
    cards = tuple(None if word == "." else word for word in board.replace("/", "").split())
    return View(Phase.PLACING, cards, card, (), rules)


@given(seeds)
def test_they_add_removals_while_placing_and_change_nothing_else(seed):
    for position in (progress.position for progress in wandering(seed)):
        assert sorted(filter(None, position.board + position.stock + position.removed)) == sorted(
            DECK
        )
        classic = replace(position, rules=Rules.CLASSIC).legal_moves
        added = list(map(Remove, removals(position.board))) if position.phase == "placing" else []
        assert list(position.legal_moves) == [*classic, *added]
        assert bool(position.legal_moves) != position.is_over
        for move in added:
            assert position.play(move).card == position.card
        if position.reason is Reason.NO_PLACE:
            assert not open_cells(position.board, position.card)
            assert not any(removals(position.board))


@given(seeds, st.sampled_from(Rules))
def test_an_undo_gives_the_very_position_before(seed, rules):
    history = list(wandering(seed, rules, care=0.3))
    for before, after in pairwise(history):
        if after.position.phase is not Phase.WON:
            assert after.after(Act.UNDO) == before


@cache
def exhaustive(position):
    if position.is_over:
        return position.phase is Phase.WON
    kinds = {MARKS[m.cell] if isinstance(m, Place) else m: m for m in position.legal_moves}
    return any(exhaustive(position.play(move)) for move in reversed(kinds.values()))


def test_the_solver_agrees_with_an_exhaustive_search_and_its_lines_win():
    answers = []
    for seed in map(str, range(250)):
        for position in (progress.position for progress in wandering(seed, care=0.75)):
            if 0 < len(position.stock) <= 9 and not position.is_over:
                answers.append(is_winnable(position))
                assert answers[-1] == exhaustive(position)
    assert min(answers.count(True), answers.count(False)) > 30
    for seed in map(str, range(12)):
        for position in [progress.position for progress in wandering(seed)][::7]:
            for move in (line := solve(position)) or ():
                position = position.play(move)
            assert line is None or position.phase is Phase.WON


def test_following_the_hints_wins_every_deal_that_can_be_won():
    codes = set()
    for rules in (Rules.CLASSIC, Rules.EASY):
        for seed in map(str, range(8)):
            position = start = Position.deal(seed, rules)
            while not position.is_over:
                move, why = coach.hint(position)
                codes.add(why["code"])
                assert (why["code"] == "hopeless") != is_winnable(start)
                position = position.play(move)
            assert (position.phase is Phase.WON) == is_winnable(start)
    assert codes >= {"hopeless", "foresight", "makes_room", "roomy", "centre"}


def test_the_way_back_ends_at_the_last_position_that_can_be_won():
    counts = set()
    for seed in map(str, range(20)):
        history = list(wandering(seed, care=0.3))
        if is_winnable(history[0].position):
            counts.add(undos := coach.moves_too_many(history[0].position, history[-1].line))
            assert is_winnable(history[-1 - undos].position)
            assert not undos or not is_winnable(history[-undos].position)
    assert len(counts) > 3


def test_a_move_is_dangerous_only_if_it_shuts_a_face_card_out_and_another_would_not():
    board = "KS . . KH / . 4H . . / . . . . / 2C . . ."
    assert coach.dangers(view_of(board, "9D")) == {Place(15): "K"}
    assert coach.dangers(view_of(board, "KD")) == {}
    # The 6 can leave with the 4 before a king comes, but only under the easy rules.
    assert coach.dangers(view_of(board, "6D")) == {}
    assert coach.dangers(view_of(board, "6D", Rules.CLASSIC)) == {Place(15): "K"}
    twins = "KS . . KH / . 3H 7C . / . . . . / KC . . 3C"
    assert coach.dangers(view_of(twins, "KD")) == {Remove((5, 6)): "K"}
    assert coach.dangers(view_of("KS QS QH KH / JS 2H 2C JH / JC 2D 2S . / KC QC QD .", "9D")) == {}


def test_no_risk_is_given():
    assert risk(Position.deal("1", Rules.EASY).view) is None


def test_a_beginner_wins_gentle_deals_far_more_often_than_others():
    dice, wins = random.Random(1), {True: [], False: []}
    for seed in map(str, range(150)):
        start = Position.deal(seed, Rules.EASY)
        wins[is_gentle(seed, Rules.EASY)].append(is_won(start, beginner(dice)))
    assert sum(wins[True]) / len(wins[True]) > 0.7 > 0.3 > sum(wins[False]) / len(wins[False])
