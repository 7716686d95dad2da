"""A position without its symmetries: suits don't matter, nor which cell of a zone holds a card."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from game.engine.cards import CENTRE, FACES, MARKS, RANKS, ZONES
from game.engine.rules import View

#: A number for each zone: the kings', the queens', the jacks', and the centre.
Counts: TypeAlias = tuple[int, ...]

FIVE, TEN, NUMBERS = 4, 9, 10
ZONE_OF: tuple[int, ...] = tuple((FACES + CENTRE).index(mark) for mark in MARKS)
#: Ace to ten are 0 to 9; the face cards follow in the order of their zones.
RANK_OF: dict[str, int] = {rank: index for index, rank in enumerate(RANKS[:NUMBERS] + FACES)}


def partner(rank: int) -> int:
    """The rank that makes ten with this one, from ace to nine."""
    return 2 * FIVE - rank


def _plus(counts: Counts, index: int, change: int) -> Counts:
    return (*counts[:index], counts[index] + change, *counts[index + 1 :])


class Layout(NamedTuple):
    #: By rank, the cards not yet placed. Their order is not here, because nobody knows it.
    stock: tuple[int, ...]
    #: The empty cells.
    free: Counts
    #: By rank, the number cards on the board.
    on: tuple[Counts, ...]

    @classmethod
    def of(cls, view: View) -> "Layout":
        """The face-up card counts as not yet placed."""
        stock = [4] * len(RANK_OF)
        free = [0] * len(ZONES)
        on = [[0] * len(ZONES) for _ in range(NUMBERS)]
        for card in view.removed:
            stock[RANK_OF[card[0]]] -= 1
        for zone, held in zip(ZONE_OF, view.board, strict=True):
            if held is None:
                free[zone] += 1
                continue
            rank = RANK_OF[held[0]]
            stock[rank] -= 1
            if rank < NUMBERS:
                on[rank][zone] += 1
        return cls(tuple(stock), tuple(free), tuple(map(tuple, on)))

    def leaving(self, rank: int) -> int:
        """How many cards of a rank would be removed if clearing began now."""
        count = sum(self.on[rank])
        if rank == TEN:
            return count
        return count // 2 * 2 if rank == FIVE else min(count, sum(self.on[partner(rank)]))

    def placed(self, rank: int, zone: int) -> "Layout":
        on = self.on
        if rank < NUMBERS:
            on = (*on[:rank], _plus(on[rank], zone, 1), *on[rank + 1 :])
        return Layout(_plus(self.stock, rank, -1), _plus(self.free, zone, -1), on)

    def removed(self, rank: int, zone: int) -> "Layout":
        on = (*self.on[:rank], _plus(self.on[rank], zone, -1), *self.on[rank + 1 :])
        return Layout(self.stock, _plus(self.free, zone, 1), on)

    def returned(self, rank: int, zone: int) -> "Layout":
        """With a number card taken off the board, to be placed again."""
        return self.removed(rank, zone)._replace(stock=_plus(self.stock, rank, 1))

    def cleared(self) -> Iterator["Layout"]:
        """Each layout that clearing can leave: of equal cards, the player chooses which stay."""
        choices = [_survivors(self.on[rank], self.leaving(rank)) for rank in range(NUMBERS)]
        room = [sum(zone) for zone in zip(self.free, *self.on, strict=True)]
        for on in product(*choices):
            staying = map(sum, zip(*on, strict=True))
            free = tuple(cells - taken for cells, taken in zip(room, staying, strict=True))
            yield Layout(self.stock, free, on)

    def settled(self) -> list["Layout"]:
        """The layouts on which the next card can be turned after a placement. Empty if lost."""
        if any(self.free) or not any(self.stock):
            return [self]
        return [layout for layout in self.cleared() if any(layout.free)]

    def options(self, rank: int) -> list["Layout"]:
        """The layouts that can follow once a card of this rank has been turned."""
        zones = range(len(ZONES)) if rank < NUMBERS else (rank - NUMBERS,)
        return [
            layout
            for zone in zones
            if self.free[zone]
            for layout in self.placed(rank, zone).settled()
        ]


@cache
def _survivors(counts: Counts, leaving: int) -> tuple[Counts, ...]:
    zones = [zone for zone, count in enumerate(counts) for _ in range(count)]
    kept = sorted(set(combinations(zones, len(zones) - leaving)))
    return tuple(tuple(cards.count(zone) for zone in range(len(counts))) for cards in kept)
