"""The strategy guide as a program. Each rule only breaks the ties that those before it leave."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from game.engine.advisor import effect_of, outcomes
from game.engine.cards import EMPTY_BOARD, FACES
from game.engine.layout import NUMBERS, Layout
from game.engine.moves import Move
from game.engine.rules import Phase, View

_EDGES, _CENTRE = range(len(FACES)), len(FACES)


class Rule(StrEnum):
    BORROW = "borrow"
    CENTRE = "centre"
    ROOM = "room"
    LOCK = "lock"
    DUE = "due"
    MIX = "mix"
    STAY = "stay"
    OPEN = "open"


class Placing(NamedTuple):
    """A number card, and a zone that it could go to."""

    layout: Layout
    rank: int
    zone: int

    @property
    def leaves(self) -> bool:
        """Whether the next clearing is sure to take one more of its rank."""
        after = self.layout.placed(self.rank, self.zone)
        return after.leaving(self.rank) > self.layout.leaving(self.rank)

    @property
    def has_twin(self) -> bool:
        """Whether an equal card lies in the centre, which can stay in its place."""
        return self.layout.on[self.rank][_CENTRE] > 0

    @property
    def can_be_lent(self) -> bool:
        """Whether it is an edge cell that leaves two free, or one if the centre has only one."""
        centre, here = self.layout.free[_CENTRE], self.layout.free[self.zone]
        return self.zone != _CENTRE and centre > 0 and here > min(centre, 2)

    @property
    def stuck(self) -> int:
        """How many cards in the zone have no partner on the board."""
        ranks = enumerate(self.layout.on)
        return sum(
            n for rank, on in ranks if (n := on[self.zone]) and not self.layout.leaving(rank)
        )

    @property
    def locks(self) -> bool:
        """Whether its face cards would have no cell even after the next clearing."""
        layout, zone = self.layout, self.zone
        if zone == _CENTRE or layout.free[zone] > 1 or any(layout.on[self.rank]) or self.leaves:
            return False
        return self.stuck == _due(layout, zone) - 1


def _due(layout: Layout, zone: int) -> int:
    return 0 if zone == _CENTRE else layout.stock[NUMBERS + zone]


def _openness(end: Layout) -> int:
    """The free cells of the tightest zone; then how evenly the number cards are spread."""
    tightest = min((end.free[zone] for zone in _EDGES if _due(end, zone)), default=0)
    return 100 * tightest - sum((_due(end, zone) - end.free[zone]) ** 2 for zone in _EDGES)


_PLACING: dict[Rule, Callable[[Placing], int]] = {
    Rule.BORROW: lambda it: it.can_be_lent and (it.has_twin or it.leaves),
    Rule.CENTRE: lambda it: it.zone == _CENTRE,
    Rule.ROOM: lambda it: it.layout.free[it.zone],
    Rule.LOCK: lambda it: not it.locks,
    Rule.DUE: lambda it: -_due(it.layout, it.zone),
    Rule.MIX: lambda it: it.stuck if it.leaves else -it.stuck,
}
#: These judge the board that is left.
_CLEARING: dict[Rule, Callable[[Layout], int]] = {
    Rule.STAY: lambda end: -end.free[_CENTRE],
    Rule.OPEN: _openness,
}

RULES = tuple(Rule)
_START = Layout.of(View(Phase.PLACING, EMPTY_BOARD, None, ()))
_Marks: TypeAlias = tuple[int, ...]


def choose(view: View, rules: Sequence[Rule] = RULES) -> Move:
    layout = Layout.of(view)
    kinds = {effect_of(view, move): move for move in reversed(view.legal_moves)}
    return max(reversed(kinds.values()), key=lambda move: _marks(layout, view, move, rules))


def rule_for(view: View, *, good: Move, bad: Move) -> Rule | None:
    """The rule by which the guide prefers `good` to `bad`, if it does."""
    layout = Layout.of(view)
    ours, theirs = (_marks(layout, view, move, RULES) for move in (good, bad))
    if ours <= theirs:
        return None
    return next(rule for rule, a, b in zip(RULES, ours, theirs, strict=True) if a != b)


def play(ranks: Iterable[int], rules: Sequence[Rule] = RULES) -> bool:
    """Whether the guide wins a deal. Without suits and cells, it is far quicker than `choose`.

    What is still a tie after all rules may go another way.
    """
    layout = _START
    for rank in ranks:
        zones = range(_CENTRE + 1) if rank < NUMBERS else [rank - NUMBERS]
        options = [Placing(layout, rank, zone) for zone in zones if layout.free[zone]]
        for rule in rules:
            if len(options) > 1 and rule in _PLACING:
                marks = [_PLACING[rule](option) for option in options]
                options = [
                    it for it, mark in zip(options, marks, strict=True) if mark == max(marks)
                ]
        ends = layout.placed(rank, options[0].zone).settled() if options else []
        if not ends:
            return False
        layout = max(ends, key=lambda end: _of_clearing(end, rules)) if ends[1:] else ends[0]
    return True


def _marks(layout: Layout, view: View, move: Move, rules: Sequence[Rule]) -> _Marks:
    """How much each rule likes a move."""
    effect = effect_of(view, move)
    if view.phase is Phase.CLEARING:
        return max(_of_clearing(end, rules) for end in outcomes(layout, view.phase, effect))
    if effect[0][0] >= NUMBERS:
        return (0,) * len(rules)
    option = Placing(layout, *effect[0])
    return tuple(_PLACING[rule](option) if rule in _PLACING else 0 for rule in rules)


def _of_clearing(end: Layout, rules: Sequence[Rule]) -> _Marks:
    return tuple(_CLEARING[rule](end) if rule in _CLEARING else 0 for rule in rules)
