"""The deck and the board. A card is its rank and its suit, as in `"TS"`."""

from typing import TypeAlias

Card: TypeAlias = str
Board: TypeAlias = tuple[Card | None, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
FACES = "KQJ"
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)

CELLS = range(16)
CENTRE = "."
#: The letter on each cell, by rows.
MARKS = "KQQKJ..JJ..JKQQK"
#: The four cells of each mark.
ZONES: dict[str, tuple[int, ...]] = {
    mark: tuple(cell for cell in CELLS if MARKS[cell] == mark) for mark in FACES + CENTRE
}
EMPTY_BOARD: Board = (None,) * len(CELLS)

#: What each number card counts; face cards are not in it.
PIPS: dict[Card, int] = {card: RANKS.index(card[0]) + 1 for card in DECK if card[0] not in FACES}


def is_face(card: Card) -> bool:
    return card[0] in FACES
