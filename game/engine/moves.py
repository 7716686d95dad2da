"""The two moves, and the two ways in which one can be wrong."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from game.engine.cards import CELLS, Card


class MalformedMove(ValueError):
    """A move that no position could allow."""


class Fault(StrEnum):
    """The rule that an illegal move breaks."""

    GAME_OVER = "the game is over"
    MUST_CLEAR = "every pair and every ten must be removed first"
    MUST_PLACE = "cards are removed only once the board is full"
    CELL_TAKEN = "the cell is taken"
    WRONG_MARK = "a face card goes only on a cell with its letter"
    CELL_EMPTY = "the cell is empty"
    FACE_STAYS = "a face card is never removed"
    NOT_TEN = "the cards do not add up to ten"
    NOTHING_TO_UNDO = "no move has been made"


class IllegalMove(ValueError):
    """A move that this position does not allow: the `fault`, and the `cards` it concerns."""

    def __init__(self, fault: Fault, *cards: Card) -> None:
        self.fault = fault
        self.cards = cards
        super().__init__(f"{fault}: {' '.join(cards)}" if cards else str(fault))


def _check_cell(cell: object) -> None:
    if type(cell) is not int or cell not in CELLS:
        raise MalformedMove(f"a cell is an integer from 0 to 15, not {cell!r}")


@dataclass(frozen=True, slots=True)
class Place:
    """Put the face-up card on a cell."""

    cell: int

    def __post_init__(self) -> None:
        _check_cell(self.cell)

    @property
    def cells(self) -> tuple[int, ...]:
        return (self.cell,)


@dataclass(frozen=True, slots=True)
class Remove:
    """Take a ten or a pair off the board. The order of `cells` does not matter."""

    cells: tuple[int, ...]

    def __post_init__(self) -> None:
        for cell in self.cells:
            _check_cell(cell)
        if len(self.cells) not in (1, 2) or len(set(self.cells)) < len(self.cells):
            raise MalformedMove(f"a removal has one cell or two different ones: {self.cells!r}")
        object.__setattr__(self, "cells", tuple(sorted(self.cells)))


Move: TypeAlias = Place | Remove
