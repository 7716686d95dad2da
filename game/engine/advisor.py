"""What to play, and how likely it is to win. Everything here takes a `View`, which has no stock.

With lives, a chance is that of winning without another life, beyond any that the move itself costs.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from game.engine.cards import CENTRE, MARKS
from game.engine.layout import RANK_OF, ZONE_OF, Layout
from game.engine.moves import Fault, IllegalMove, Move, Place
from game.engine.rules import Phase, View

#: With this many cards face down or fewer, chances are worked out exactly.
EXACT_CARDS = 5


class Advice(NamedTuple):
    move: Move
    chance: float


def chances(view: View) -> dict[Move, float]:
    """Each legal move's chance of winning, if the advisor plays on from there."""
    layout = Layout.of(view)
    effects = {move: effect_of(view, move) for move in view.legal_moves}
    ends = {
        effect: outcomes(layout, view.phase, effect) for effect in dict.fromkeys(effects.values())
    }
    values = chances_of_layouts(each for found in ends.values() for each in found)
    best = {
        effect: max(map(values.__getitem__, found), default=0.0) for effect, found in ends.items()
    }
    return {move: best[effect] for move, effect in effects.items()}


def best_of(options: dict[Move, float]) -> Advice:
    """Among equally good moves, it prefers the centre, and then the lowest cells."""
    if not options:
        raise IllegalMove(Fault.GAME_OVER)
    move = max(options, key=lambda move: (options[move], _takes_centre(move)))
    return Advice(move, options[move])


def advise(view: View) -> Advice:
    """The best move. Raises `IllegalMove` if the game is over."""
    return best_of(chances(view))


def chance(view: View) -> float:
    """The chance of winning with the best move: 1 once won, 0 once lost."""
    return max(chances(view).values(), default=float(view.phase is Phase.WON))


def _takes_centre(move: Move) -> bool:
    return isinstance(move, Place) and MARKS[move.cell] == CENTRE


def effect_of(view: View, move: Move) -> tuple[tuple[int, int], ...]:
    """The rank and zone of each card that a move handles. Moves that share them are alike."""
    cards = ((card, cell) for cell in move.cells for card in (view.card, view.board[cell]))
    return tuple((RANK_OF[card[0]], ZONE_OF[cell]) for card, cell in cards if card)


def outcomes(layout: Layout, phase: Phase, effect: tuple[tuple[int, int], ...]) -> list[Layout]:
    """The layouts on which the next card can be turned after such a move."""
    if phase is Phase.PLACING and len(effect) == 1:
        return layout.placed(*effect[0]).settled()
    if phase is Phase.PLACING:
        face, number = effect
        return layout.returned(*number).placed(*face).options(number[0])
    for rank, zone in effect:
        layout = layout.removed(rank, zone)
    return list(layout.cleared())


def chances_of_layouts(layouts: Iterable[Layout]) -> dict[Layout, float]:
    """The chance with each, before its next card is turned. All must have the same stock."""
    distinct = list(dict.fromkeys(layouts))
    if not distinct or sum(distinct[0].stock) <= EXACT_CARDS:
        return {layout: _exact(layout) for layout in distinct}
    # Imported here, so that a process that only passes questions on does not load NumPy.
    from game.engine.network import shipped

    return dict(zip(distinct, shipped().chances(distinct), strict=True))


@lru_cache(maxsize=4096)
def _exact(layout: Layout) -> float:
    if not any(layout.stock):
        return 1.0
    wins = sum(
        count * max(map(_exact, layout.options(rank)), default=0.0)
        for rank, count in enumerate(layout.stock)
        if count
    )
    return wins / sum(layout.stock)
