"""How cards and moves are written into columns. Stored games depend on it."""

from collections.abc import Iterable
from itertools import combinations

from game.engine import Move, Place, Remove
from game.engine.cards import CELLS, Card

_EMPTY = "--"

# A placement is "p" and its cell in hex, a ten "t" and its cell, a pair its two cells.
_MOVES: dict[str, Move] = {
    **{f"p{cell:x}": Place(cell) for cell in CELLS},
    **{f"t{cell:x}": Remove((cell,)) for cell in CELLS},
    **{f"{low:x}{high:x}": Remove((low, high)) for low, high in combinations(CELLS, 2)},
}
_WORDS = {move: word for word, move in _MOVES.items()}


def write_cards(cards: Iterable[Card | None]) -> str:
    return " ".join([card or _EMPTY for card in cards])


def read_cards(text: str) -> tuple[Card, ...]:
    return tuple(text.split())


def read_board(text: str) -> tuple[Card | None, ...]:
    return tuple([None if word == _EMPTY else word for word in text.split()])


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join([_WORDS[move] for move in moves])


def read_moves(text: str) -> tuple[Move, ...]:
    return tuple([_MOVES[word] for word in text.split()])


def count_placements(moves: str) -> int:
    return moves.count("p")


#: Written for a deal without a result.
UNPLAYED = "."
_FIRST_WITHOUT_LIVES, _FIRST_WITH_LIVES = ord("A"), 0x100
_MARKS_PER_SCORE = 4


def write_score(score: int | None, lives: int | None = None) -> str:
    """A result takes one character, so that a thousand entrants' scores are quick to read."""
    if score is None:
        return UNPLAYED
    if lives is None:
        return chr(_FIRST_WITHOUT_LIVES + score)
    return chr(_FIRST_WITH_LIVES + score * _MARKS_PER_SCORE + lives)


def read_score(mark: str) -> int | None:
    if (offset := ord(mark) - _FIRST_WITH_LIVES) >= 0:
        return offset // _MARKS_PER_SCORE
    return None if mark == UNPLAYED else ord(mark) - _FIRST_WITHOUT_LIVES


def read_lives(mark: str) -> int | None:
    offset = ord(mark) - _FIRST_WITH_LIVES
    return offset % _MARKS_PER_SCORE if offset >= 0 else None
