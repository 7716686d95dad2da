import pytest

from game.engine import Phase, Position
from game.engine.advisor import advise, chances
from game.engine.analysis import Grade, Step, Verdict, analyse
from game.engine.players import is_fair
from game.engine.solver import is_winnable
from tests.plays import NO_PAIRS, random_line

SEEDS = [str(seed) for seed in range(80)]
FAIR = next(filter(is_fair, SEEDS))
UNLUCKY = next(seed for seed in SEEDS if is_winnable(Position.deal(seed)) and not is_fair(seed))


def best(view):
    return advise(view).move


def worst(view):
    options = chances(view)
    return min(options, key=options.get)


def played(seed, player):
    position = start = Position.deal(seed)
    steps = []
    while not position.is_over:
        move = player(position.view)
        position = position.play(move)
        steps.append(Step(move, position))
    return start, steps


def test_the_advisors_own_win_is_flawless():
    analysis = analyse(*played(FAIR, best))
    assert (analysis.verdict, analysis.accuracy, analysis.cost) == (Verdict.WON, 1, 0)
    assert (analysis.costliest, analysis.fatal_version) == (None, None)


def test_good_play_that_loses_was_unlucky_though_hindsight_finds_a_fatal_move():
    start, steps = played(UNLUCKY, best)
    analysis = analyse(start, steps)
    assert (analysis.verdict, analysis.accuracy) == (Verdict.UNLUCKY, 1)
    version = analysis.fatal_version
    assert [is_winnable(step.position) for step in steps[version - 2 : version]] == [True, False]
    assert analysis.fatal_move.version == version
    assert analysis.fatal_move.grade is None


def test_bad_play_is_shown_its_costliest_move_and_the_better_one():
    start, steps = played(FAIR, worst)
    analysis = analyse(start, steps)
    assert (analysis.verdict, analysis.accuracy) == (Verdict.MISTAKE, 0)
    mistake = analysis.costliest
    before = [start, *(step.position for step in steps)][mistake.version - 1]
    assert mistake.best == best(before.view) != mistake.move
    assert mistake.grade in Grade
    assert mistake.cost == max(move.cost for move in analysis.moves if move.grade)


def test_a_deal_that_cannot_be_won_has_no_fatal_version():
    analysis = analyse(*played(NO_PAIRS["seed"], worst))
    assert analysis.verdict is Verdict.UNWINNABLE
    assert (analysis.deal_winnable, analysis.fatal_version) == (False, None)


@pytest.mark.parametrize("seed", SEEDS[:6])
def test_luck_and_choices_add_up_to_the_outcome(seed):
    steps = [Step(move, after) for _, move, after in random_line(seed)]
    analysis = analyse(Position.deal(seed), steps)
    won = float(steps[-1].position.phase is Phase.WON)
    assert analysis.start + analysis.luck - analysis.cost == pytest.approx(won)


def test_a_removal_that_was_taken_back_is_not_judged():
    start, steps = played(FAIR, best)
    at = next(i for i, step in enumerate(steps) if step.position.phase is Phase.CLEARING) + 1
    detour = [steps[at], Step(None, steps[at - 1].position)]
    moves = analyse(start, [*steps[:at], *detour, *steps[at:]]).moves
    assert [move.move for move in moves] == [step.move for step in steps]
    assert (moves[at].number, moves[at].version) == (at + 1, at + 3)


@pytest.mark.parametrize("moves", [0, 3])
def test_giving_up_is_neither_bad_luck_nor_a_fatal_move(moves):
    start, steps = played(FAIR, best)
    last = steps[moves - 1].position if moves else start
    analysis = analyse(start, [*steps[:moves], Step(None, last.resign())])
    assert (analysis.verdict, analysis.fatal_version) == (Verdict.UNFINISHED, None)


def test_a_slip_that_cost_next_to_nothing_is_not_blamed():
    starts = [Position.deal(seed) for seed in SEEDS]
    start, move = next(
        (start, move)
        for start in filter(is_winnable, starts)
        for options in [chances(start.view)]
        for move, value in options.items()
        if 0.97 * max(options.values()) < value == min(options.values()) < max(options.values())
    )
    after = start.play(move)
    analysis = analyse(start, [Step(move, after), Step(None, after.resign())])
    assert (analysis.verdict, analysis.accuracy) == (Verdict.UNFINISHED, 0)


def test_a_wrong_removal_is_compared_with_the_right_one_of_the_same_ranks():
    def careless(view):
        return worst(view) if view.phase is Phase.CLEARING else best(view)

    moves = [move for seed in SEEDS[:20] for move in analyse(*played(seed, careless)).moves]
    wrong = [move for move in moves if move.cost]
    assert len(wrong) > 10
    for move in wrong:
        assert set(move.best_cards) != set(move.cards)
        assert {card[0] for card in move.best_cards} == {card[0] for card in move.cards}
