import random
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise

import pytest
from hypothesis import given

from game.advisor import jobs
from game.engine import IllegalMove, Phase, Place, Position, Reason, Rules, View, coach
from game.engine.advisor import advise, chances
from game.engine.cards import CELLS, DECK, MARKS, is_face
from game.engine.checks import check_view
from game.engine.players import Strength, is_contest_deal, is_fair
from game.engine.progress import Act, act_of
from game.engine.reasons import why
from game.engine.risk import risk
from game.engine.solver import is_winnable
from tests.engine.test_easy_rules import seeds, wandering
from tests.plays import first_blocked, line_with_lives
from tests.support.prepare import contest_seeds, fair_seeds

SEEDS = contest_seeds()


def positions_of(seed, care=0.5):
    return [progress.position for progress in wandering(seed, Rules.LIVES, care)]


@cache
def blocked_positions():
    everything = (position for seed in map(str, range(150)) for position in positions_of(seed))
    return [position for position in everything if position.view.is_blocked]


@given(seeds)
def test_until_a_life_is_needed_a_game_is_move_for_move_the_classic_one(seed):
    classic = Position.deal(seed)
    for progress in wandering(seed, Rules.LIVES):
        position = progress.position
        classic = classic.play(progress.line[-1]) if progress.line else classic
        if classic.reason is Reason.NO_PLACE:
            assert position.view.is_blocked
            assert (position.board, position.card) == (classic.board, classic.card)
            break
        assert position == replace(classic, rules=Rules.LIVES, lives=3)
        assert position.legal_moves == classic.legal_moves
        assert risk(position.view) == risk(classic.view)
    assert classic.is_over


@given(seeds)
def test_only_a_blocked_face_card_costs_a_life_and_no_card_gets_lost(seed):
    for before, after in pairwise(positions := positions_of(seed)):
        assert sorted(filter(None, after.board + after.stock + after.removed)) == sorted(DECK)
        assert bool(after.legal_moves) != after.is_over
        assert after.lives == before.lives - before.view.is_blocked
        check_view(after.view)
    assert positions[-1].reason is not Reason.NO_PLACE or positions[-1].lives == 0


def test_a_blocked_face_card_takes_a_number_cards_cell_among_its_own_four():
    assert len(blocked_positions()) > 100
    for position in blocked_positions():
        own = [cell for cell in CELLS if MARKS[cell] == position.card[0]]
        cells = [cell for cell in own if not is_face(position.board[cell])]
        assert position.legal_moves == tuple(map(Place, cells))
        for cell in cells:
            after = position.play(Place(cell))
            assert (after.board[cell], after.card) == (position.card, position.board[cell])
            assert (after.phase, after.stock[1:]) == (Phase.PLACING, position.stock[1:])
            assert (after.score, after.turned) == (position.score + 1, position.turned)
            assert all(after.board[move.cell] is None for move in after.legal_moves)


@given(seeds)
def test_every_other_placement_is_refused(seed):
    for position in positions_of(seed)[:-1]:
        for move in set(map(Place, CELLS)) - set(position.legal_moves):
            with pytest.raises(IllegalMove):
                position.play(move)


def test_a_deal_that_can_be_won_never_jams():
    ends = {positions_of(seed, care=0)[-1].reason for seed in [*fair_seeds(), *SEEDS]}
    assert ends == {None, Reason.NO_PLACE}


def test_taking_back_a_life_is_free_until_the_next_card_is_turned():
    history = list(wandering(SEEDS[0], Rules.LIVES, care=0))
    at = next(at for at, progress in enumerate(history) if progress.position.view.is_blocked)
    assert [progress.undo_is_free for progress in history[at + 1 : at + 3]] == [True, False]
    assert history[at + 1].after(Act.UNDO) == history[at]


def test_the_advisor_values_pushing_a_card_out_by_its_best_new_cell():
    choices = 0
    for position in blocked_positions():
        options = chances(position.view)
        for move, chance in options.items():
            assert chance == advise(position.play(move).view).chance
        move = advise(position.view).move
        assert why(position.view, move) == {"code": "pushes_out", "card": position.board[move.cell]}
        assert coach.hint(position)[0] in options
        assert risk(position.view) == min(
            (found for move in options if (found := risk(position.play(move).view)) is not None),
            default=None,
        )
        choices += len(set(options.values())) > 1
    assert choices > 30


def test_the_advisor_pushes_out_the_card_that_would_stay_and_not_the_one_that_will_leave():
    board = "KS 2H 3H KH / JS . . . / . . . . / TC . . 4D"
    cards = tuple(None if word == "." else word for word in board.replace("/", "").split())
    assert advise(View(Phase.PLACING, cards, "KD", (), Rules.LIVES, 3)).move == Place(15)


def test_hints_win_without_another_life_whenever_that_is_possible():
    codes = set()
    for position in [each for seed in SEEDS for each in positions_of(seed, care=0)[::4]]:
        moves = position.legal_moves
        can_win = any(is_winnable(position.play(move)) for move in moves)
        if moves:
            move, reason = coach.hint(position)
            codes.add(reason["code"])
            assert is_winnable(position.play(move)) == can_win
            assert (reason["code"] in ("life_needed", "hopeless")) != can_win
    assert {"life_needed", "foresight"} <= codes


def test_the_way_back_ends_at_the_last_position_from_which_hints_win():
    past_a_life = 0
    for seed in SEEDS[:10]:
        start, line = Position.deal(seed, Rules.LIVES), line_with_lives(seed, None)
        positions = list(accumulate(line, Position.play, initial=start))
        undos = coach.moves_too_many(start, line)
        saved = [
            any(is_winnable(position.play(move)) for move in position.legal_moves)
            for position in positions[-1 - undos :]
        ]
        assert saved == [True] + [False] * undos
        past_a_life += positions[-1 - undos].lives < 3
    assert past_a_life


def transcript(seed, line, rules):
    return jobs.Transcript(seed, tuple((act_of(move), move.cells) for move in line), rules=rules)


@pytest.mark.parametrize("left", [2, 0, None])
@pytest.mark.parametrize("seed", SEEDS[:3])
def test_a_game_is_judged_as_the_classic_one_up_to_its_first_life(seed, left):
    line = line_with_lives(seed, left)
    cut = first_blocked(seed, line)
    whole, classic = (
        transcript(seed, line, Rules.LIVES),
        transcript(seed, line[:cut], Rules.CLASSIC),
    )
    assert jobs.findings(whole) == jobs.findings(classic)
    found = jobs.analysis(whole)
    assert replace(found, moves=found.moves[:cut], first_life=None) == jobs.analysis(classic)
    assert (len(found.moves), found.first_life.number) == (len(line), cut)
    assert sum(move.costs_life for move in found.moves) == 3 - (left or 0)


def test_a_flawless_game_is_judged_as_a_classic_win():
    line = jobs.line_of(SEEDS[0], Strength.MASTER, Rules.LIVES)
    flawless, classic = (transcript(SEEDS[0], line, rules) for rules in ("lives", "classic"))
    assert jobs.analysis(flawless) == jobs.analysis(classic)
    assert jobs.analysis(flawless).verdict == "won"


def test_a_contest_deal_is_fair_but_most_fair_deals_are_none():
    chosen = random.Random(1).sample(SEEDS, 4)
    assert all(is_fair(seed) and is_contest_deal(seed) for seed in chosen)
    assert 0 < sum(map(is_contest_deal, fair_seeds())) < len(fair_seeds()) / 2
