from collections import Counter
from itertools import accumulate

from hypothesis import given, strategies as st

from game.engine import Place, Position
from game.engine.matchpoints import matchpoints
from game.engine.parting import parting
from game.engine.players import centre_first


@given(st.lists(st.none() | st.integers(0, 52), max_size=12))
def test_matchpoints_are_two_for_each_below_and_one_for_each_level(scores):
    worth = matchpoints(Counter(scores))
    for at, own in enumerate(scores):
        others = [-1 if score is None else score for score in scores[:at] + scores[at + 1 :]]
        assert worth[own] == (0 if own is None else sum((own > o) + (own >= o) for o in others))


def positions(choose):
    found = [Position.deal("1")]
    while not found[-1].is_over:
        found.append(found[-1].play(choose(found[-1])))
    return found


def test_games_part_at_another_zone_and_not_at_another_cell():
    def after(*cells):
        return list(accumulate(map(Place, cells), Position.play, initial=Position.deal("1")))

    assert Position.deal("1").stock[0] == "4D"
    assert parting(after(5), after(10)) is None
    assert parting(after(5), after(0)) == 1
    assert parting(after(), after(5)) == 1


def test_clearing_in_another_order_is_no_parting():
    usual = positions(lambda position: centre_first(position.view))
    start = next(n for n, it in enumerate(usual) if not it.card and len(it.legal_moves) > 1)
    end = next(n for n, it in enumerate(usual) if n > start and it.card)
    removals = [centre_first(it.view) for it in usual[start:end]]
    other = [*usual[:start], *accumulate(removals[::-1], Position.play, initial=usual[start])]
    assert other[start + 1].board != usual[start + 1].board
    assert parting(usual[: end + 1], other) is None
