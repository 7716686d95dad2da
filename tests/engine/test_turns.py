import random

import pytest

from game.engine import Position, Rules
from game.engine.advisor import advise
from game.engine.players import beginner
from game.engine.turns import deciding_turn, decisions, ends_turn


def play(start, player):
    """The moves, and what the player sees as each turn begins."""
    position, line, turns = start, [], [start.view]
    while not position.is_over:
        line.append(player(position.view))
        before, position = position, position.play(line[-1])
        if ends_turn(before, position) and not position.is_over:
            turns.append(position.view)
    return line, turns


def ranks(view):
    return view.phase, view.card, sorted(card[0] for card in view.board if card)


@pytest.mark.parametrize("seed", "abcdefghijkl")
def test_all_who_play_one_deal_have_the_same_turns(seed):
    start, dice = Position.deal(seed, Rules.LIVES), random.Random(seed)
    players = [beginner(dice), *[lambda view: dice.choice(view.legal_moves)] * 5]
    longest, *others = sorted((play(start, it)[1] for it in players), key=len, reverse=True)
    for turns in others:
        assert list(map(ranks, turns)) == list(map(ranks, longest[: len(turns)]))


def test_the_deciding_turn_is_the_one_slip_and_a_missed_turn_is_nobodys():
    start = Position.deal("42", Rules.LIVES)
    sound, _ = play(start, lambda view: advise(view).move)
    assert deciding_turn(decisions(start, sound, ())) == []

    careless, _ = play(start, lambda view: view.legal_moves[0])
    made = decisions(start, careless, ())
    worst = max(made, key=lambda decision: decision.cost)
    found = deciding_turn([*decisions(start, sound, ()), *made])
    assert (found[0], {decision.turn for decision in found}) == (worst, {worst.turn})
    assert deciding_turn(decisions(start, careless, [worst.turn]))[0].turn != worst.turn
