"""Whether a position can still be won by someone who knows the stock, and how.

Placing never changes which ranks are on the board. So the stock alone fixes the rounds: which
cards come until the board is full, and how many of each rank outlive the clearing. All that a
player decides is which zones hold those survivors, and that is all that is searched.

Under the easy rules it never harms to remove at once, as a later card can take the cell of the
equal one that has left. So there each card is a round of its own.

It never spends a life: with lives, it answers as it would for the classic rules.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeAlias

from game.engine.cards import CELLS
from game.engine.layout import NUMBERS, RANK_OF, ZONE_OF, Counts, Layout
from game.engine.moves import Move, Place, Remove
from game.engine.rules import Phase, Position, Rules, open_cells, removals

#: By rank, the zones of the number cards on the board.
_Spread: TypeAlias = tuple[Counts, ...]

_ZONES = range(4)
_NOWHERE = (0, 0, 0, 0)


class _Round(NamedTuple):
    arriving: tuple[int, ...]
    leaving: tuple[int, ...]
    surviving: tuple[int, ...]
    #: By zone, the cells that hold no face card when the round ends.
    room: Counts
    #: The cards that are still to be placed then.
    stock: int


def is_winnable(position: Position) -> bool:
    return _plan(position) is not None


def solve(position: Position) -> tuple[Move, ...] | None:
    """Moves that win from here, or `None` if there are none. A won position needs no moves."""
    plan = _plan(position)
    if plan is None:
        return None
    line = []
    for round_, survivors in plan:
        while (placing := len(position.stock) > round_.stock) or any(removals(position.board)):
            line.append((_placement if placing else _removal)(position, round_, survivors))
            position = position.play(line[-1])
    return tuple(line)


def _plan(position: Position) -> list[tuple[_Round, _Spread]] | None:
    if position.is_over:
        return [] if position.phase is Phase.WON else None
    layout = Layout.of(position.view)
    rounds = _rounds(position, layout)
    if rounds is None:
        return None
    spreads = _Search(rounds).from_round(0, layout.on)
    return None if spreads is None else list(zip(rounds, spreads, strict=True))


def _rounds(position: Position, layout: Layout) -> list[_Round] | None:
    """`None` if the board fills without a pair, whatever is played."""
    stock = [RANK_OF[card[0]] for card in position.stock]
    space = 0 if position.view.may_remove else sum(layout.free)
    rounds = []
    while True:
        arriving, stock = stock[:space], stock[space:]
        for rank in arriving:
            layout = layout.placed(rank, 0)  # Any zone will do: only totals are read.
        leaving = tuple(map(layout.leaving, range(NUMBERS)))
        surviving = tuple(sum(on) - gone for on, gone in zip(layout.on, leaving, strict=True))
        counts = tuple(map(arriving.count, range(NUMBERS)))
        rounds.append(_Round(counts, leaving, surviving, (*layout.stock[NUMBERS:], 4), len(stock)))
        if not stock:
            return rounds
        if not (space := sum(rounds[-1].room) - sum(surviving)):
            return None
        if position.rules is Rules.EASY:
            space = 1
        layout = layout._replace(on=tuple((count, 0, 0, 0) for count in surviving))


@cache
def _spreads(count: int) -> tuple[Counts, ...]:
    """The ways to spread equal cards over the zones, the centre first."""
    choices = combinations_with_replacement(reversed(_ZONES), count)
    return tuple(tuple(map(zones.count, _ZONES)) for zones in choices)


# Spare cells are counted for every zone and every round to come, a byte each, in one integer.
# Each byte starts with its top bit set, and loses it as soon as it is overdrawn.
_TOP_BIT = 0x80


def _packed(counts: list[int]) -> int:
    return int.from_bytes(bytes(counts), "little")


class _Search:
    def __init__(self, rounds: list[_Round]) -> None:
        self._rounds = rounds
        self._lost: set[object] = set()
        self._claims: dict[tuple[int, int, Counts], list[tuple[Counts, int]]] = {}

    def from_round(self, index: int, old: _Spread) -> list[_Spread] | None:
        """The survivors of this round and of each later one, in a line that wins."""
        if index == len(self._rounds):
            return []
        for survivors in self._choices(index, old):
            rest = self.from_round(index + 1, survivors)
            if rest is not None:
                return [survivors, *rest]
        return None

    def _choices(self, index: int, old: _Spread) -> Iterator[_Spread]:
        round_, *later = self._rounds[index:]
        spare = [room - sum(held) for room, *held in zip(round_.room, *old, strict=True)]
        if min(spare) < 0:
            return
        spare += [room for each in later for room in each.room]
        guard = _packed([_TOP_BIT] * len(spare))
        # The ranks that stay longest are the hardest to place, so they choose first.
        ranks = [rank for rank in range(NUMBERS) if round_.surviving[rank]]
        ranks.sort(key=lambda rank: [not each.surviving[rank] for each in later])
        claims = [self._claims_of(index, rank, old[rank]) for rank in ranks]
        chosen: list[Counts] = [_NOWHERE] * NUMBERS
        tried: set[object] = set()

        def choose(depth: int, left: int, lasting: _Spread) -> Iterator[_Spread]:
            # Of a rank that is gone after the next round, only the cells that it takes matter.
            if depth == len(ranks):
                seen, key = self._lost, (index, left >> 32, lasting)
            else:
                seen, key = tried, (depth, left, lasting)
            if key in seen:
                return
            seen.add(key)
            if depth == len(ranks):
                yield tuple(chosen)
                return
            rank = ranks[depth]
            for spread, claim in claims[depth]:
                if (left - claim) & guard == guard:
                    chosen[rank] = spread
                    lasts = later[0].surviving[rank]
                    yield from choose(
                        depth + 1, left - claim, (*lasting, spread) if lasts else lasting
                    )

        yield from choose(0, guard + _packed(spare), ())

    def _claims_of(self, index: int, rank: int, old: Counts) -> list[tuple[Counts, int]]:
        """Each spread that a rank's survivors can have, with the cells that it is sure to take."""
        if (index, rank, old) not in self._claims:
            round_, *later = self._rounds[index:]
            claims = self._claims[index, rank, old] = []
            for spread in _spreads(round_.surviving[rank]):
                cells = [max(0, count - held) for count, held in zip(spread, old, strict=True)]
                if sum(cells) > round_.arriving[rank]:
                    continue
                gone = 0
                for each in later:
                    if gone >= max(spread):
                        break
                    cells += [max(0, count - gone) for count in spread]
                    gone += each.leaving[rank]
                claims.append((spread, _packed(cells)))
        return self._claims[index, rank, old]


def _placement(position: Position, round_: _Round, survivors: _Spread) -> Move:
    """A cell that the survivors need for this rank, or else one that nothing else needs."""
    cells = open_cells(position.board, position.stock[0])
    rank = RANK_OF[position.stock[0][0]]
    if rank >= NUMBERS:
        return Place(cells[0])
    on = Layout.of(position.view).on
    wanted = [zone for zone in _ZONES if on[rank][zone] < survivors[rank][zone]]
    spare = [
        zone
        for zone in _ZONES
        if round_.room[zone]
        > sum(max(a[zone], b[zone]) for a, b in zip(on, survivors, strict=True))
    ]
    zone = (wanted or spare)[-1]
    return Place(next(cell for cell in cells if ZONE_OF[cell] == zone))


def _removal(position: Position, _round: _Round, survivors: _Spread) -> Move:
    held = {
        cell: (RANK_OF[card[0]], ZONE_OF[cell]) for cell in CELLS if (card := position.board[cell])
    }
    layout = Layout.of(position.view)

    def spares_survivors(move: Move) -> bool:
        cards = [held[cell] for cell in move.cells]
        return all(
            layout.on[rank][zone] - cards.count((rank, zone)) >= survivors[rank][zone]
            for rank, zone in cards
        )

    return next(filter(spares_survivors, map(Remove, removals(position.board))))
