"""Every remark is checked against the rules themselves, over games of all kinds."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest

from game.engine import Phase, Place, Remove, Rules
from game.engine.advisor import advise, chances
from game.engine.cards import MARKS
from game.engine.commentary import Topic, Turn, Turns, comment, danger
from game.engine.players import beginner, play_out, sound
from game.engine.solver import is_winnable
from tests.support.stories import EVENTFUL, played, told

SEEDS = [EVENTFUL, "s29", *(f"r{number}" for number in range(30))]
GAMES = [
    *((seed, rules, beginner) for seed in SEEDS for rules in Rules),
    *((seed, Rules.CLASSIC, sound) for seed in SEEDS[:8]),
]


@cache
def remarks(*codes):
    """`(remark, positions, version, turn)` for each remark with one of these codes."""
    found = [
        (remark, positions, version, turn)
        for _, positions in (played(*game) for game in GAMES)
        for version, turn, remark in told(positions)
        if remark.code in codes
    ]
    assert {remark.code for remark, *_ in found} == set(codes)
    return found


def with_next(position, card):
    """As if this card came after the face-up one."""
    top, *rest = position.stock
    return replace(position, stock=(top, card, *(each for each in rest if each != card)))


def up_to_next_card(position):
    """Each position in which the next card is up, or the game is over."""
    for move in position.legal_moves:
        after = position.play(move)
        if after.turned > position.turned or after.is_over:
            yield after
        else:
            yield from up_to_next_card(after)


def can_be_placed(position):
    """Whether the face-up card finds a cell without a life, and the game goes on."""
    if position.view.is_blocked:
        return False
    return any(
        can_be_placed(after) if isinstance(move, Remove) else after.reason != "no_pairs"
        for move in position.legal_moves
        for after in [position.play(move)]
    )


def survives(position, card):
    return any(
        can_be_placed(after) for after in up_to_next_card(with_next(position, card)) if after.card
    )


def test_a_danger_names_cards_that_no_play_survives():
    for remark, positions, version, _ in remarks(Topic.DANGER):
        unseen = positions[version].view.unseen
        deadly = [card for card in unseen if card[0] in remark.ranks]
        assert (remark.count, remark.out_of) == (len(deadly), len(unseen))
        assert not any(survives(positions[version], card) for card in deadly)
        assert all(MARKS[cell] in remark.ranks for cell in remark.bad)


def test_the_last_cell_takes_exactly_the_cards_that_are_named():
    for remark, positions, version, _ in remarks(Topic.LAST_CELL):
        unseen = positions[version].view.unseen
        fitting = [card for card in unseen if survives(positions[version], card)]
        assert {card[0] for card in fitting} == set(remark.ranks)
        assert (remark.count, remark.out_of) == (len(fitting), len(unseen))


def test_an_escape_and_bad_luck_count_the_cards_that_would_not_have_fitted():
    for remark, positions, version, _ in remarks(Topic.ESCAPE, Topic.UNLUCKY):
        position = replace(positions[version], phase=Phase.PLACING, reason=None)
        others = [replace(position, stock=(card, *position.stock[1:])) for card in position.stock]
        assert remark.count == sum(not can_be_placed(other) for other in others)
        assert remark.out_of == len(position.stock)
        assert can_be_placed(position) == (remark.code is Topic.ESCAPE)


def test_a_loss_that_was_warned_of_is_not_called_bad_luck():
    *_, (_, _, last) = told(played("s3")[1])
    assert (last.code, last.ranks) == (Topic.DANGER, "J")


def test_each_life_is_remarked_on_as_its_card_turns_up():
    for seed in SEEDS:
        _, positions = played(seed, Rules.LIVES)
        said = [(v, each.lives) for v, _, each in told(positions) if each.code is Topic.LIFE]
        blocked = [v for v, position in enumerate(positions) if position.view.is_blocked]
        assert said == [(v, positions[v + 1].lives) for v in blocked]


def test_a_certain_win_is_won_in_any_order_of_the_cards():
    for _, positions, version, _ in remarks(Topic.CERTAIN)[:6]:
        position = replace(positions[version], rules=Rules.CLASSIC, lives=None)
        top, *rest = position.stock
        for order in list(permutations(rest))[::7]:
            end = play_out(replace(position, stock=(top, *order)), lambda view: advise(view).move)
            assert end.phase is Phase.WON
        assert is_winnable(position)


def test_a_placement_is_judged_by_the_advisors_chances():
    for remark, positions, version, turn in remarks(Topic.MISTAKE, Topic.BLUNDER, Topic.FIND):
        assert remark.best - remark.chance > 0.0198
        if remark.cleared:
            assert turn.after.board[remark.bad[0]] == remark.card
            continue
        options = chances(turn.before)
        (good,), (bad,) = remark.good, remark.bad
        assert options[Place(good)] == pytest.approx(max(options.values()), abs=1e-6)
        assert options[Place(good)] == pytest.approx(remark.best, abs=1e-4)
        assert options[Place(bad)] == pytest.approx(remark.chance, abs=1e-4)
        assert positions[version].board[good if remark.code is Topic.FIND else bad] == remark.card


def test_a_move_is_judged_only_once_the_next_card_is_up():
    for _, positions, version, _ in remarks(*Topic):
        assert positions[version].turned == positions[version - 1].turned + 1


def test_it_is_silent_on_most_moves():
    games = [played(*game)[1] for game in GAMES]
    spoken = sum(len(Counter(version for version, *_ in told(each))) for each in games)
    assert len(games) < spoken < sum(map(len, games)) / 8


def test_the_order_of_the_face_down_cards_changes_no_remark():
    _, positions = played(EVENTFUL)
    for version, turn, remark in told(positions):
        top, *rest = positions[version].stock
        random.Random(version).shuffle(rest)
        other = replace(positions[version], stock=(top, *rest))
        assert remark in comment.__wrapped__(Turn(turn.before, other.view))


def test_a_hinted_move_is_not_blamed():
    _, positions = played(EVENTFUL)
    turn = Turn(positions[43].view, positions[44].view)
    assert [remark.code for remark in comment(turn)] == [Topic.MISTAKE]
    assert comment(turn._replace(hinted=True)) == ()


def test_a_card_that_comes_again_after_an_undo_or_after_a_gap_is_no_turn():
    _, positions = played(EVENTFUL)
    turns = Turns()
    versions = [0, 1, 2, 1, 2, 3, 6, 7]
    found = [turns.follow(positions[version].view, hinted=False) for version in versions]
    assert [v for v, turn in zip(versions, found, strict=True) if turn] == [1, 2, 3, 7]


def test_there_is_no_danger_once_the_game_is_over():
    assert all(danger(played(*game)[1][-1].view) is None for game in GAMES)
