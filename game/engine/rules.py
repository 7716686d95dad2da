"""The rules: what may be played in a position, and which position follows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum

from game.engine.cards import CELLS, DECK, EMPTY_BOARD, MARKS, PIPS, ZONES, Board, Card, is_face
from game.engine.deals import clean_seed, deal
from game.engine.moves import Fault, IllegalMove, Move, Place, Remove


class Rules(StrEnum):
    CLASSIC = "classic"
    #: While placing, any available removal may be made too, with the next card face up.
    EASY = "easy"
    #: A face card without a free cell may take a number card's, for a life. That is placed again.
    LIVES = "lives"


LIVES = 3


class Phase(StrEnum):
    PLACING = "placing"
    CLEARING = "clearing"
    WON = "won"
    LOST = "lost"


class Reason(StrEnum):
    """Why a game is lost."""

    NO_PLACE = "no_place"
    NO_PAIRS = "no_pairs"
    RESIGNED = "resigned"


_PLACEMENTS = tuple(Place(cell) for cell in CELLS)


def open_cells(board: Board, card: Card) -> list[int]:
    """Where `card` may be placed, ascending."""
    return [cell for cell in ZONES.get(card[0], CELLS) if board[cell] is None]


def removals(board: Board) -> Iterator[tuple[int, ...]]:
    """The cells of every ten and of every pair that adds up to ten, ascending."""
    numbers = [(cell, PIPS[card]) for cell, card in enumerate(board) if card in PIPS]
    for index, (cell, pips) in enumerate(numbers):
        if pips == 10:
            yield (cell,)
        for partner, partner_pips in numbers[index + 1 :]:
            if pips + partner_pips == 10:
                yield (cell, partner)


def with_cards(board: Board, changes: Iterable[tuple[int, Card | None]]) -> Board:
    """A copy of `board` in which some cells hold other cards, or none."""
    cells = list(board)
    for cell, card in changes:
        cells[cell] = card
    return tuple(cells)


@dataclass(frozen=True, slots=True)
class View:
    """What anyone at the table can see. It holds nothing about the order of the stock."""

    phase: Phase
    board: Board
    card: Card | None
    removed: tuple[Card, ...]
    rules: Rules = field(default=Rules.CLASSIC, repr=False)
    #: None under rules without lives.
    lives: int | None = field(default=None, repr=False)

    @property
    def is_blocked(self) -> bool:
        """Whether the face-up card has no free cell, and must take a number card's for a life."""
        has_card = self.phase is Phase.PLACING and self.card is not None
        return bool(self.lives) and has_card and not open_cells(self.board, self.card or "")

    @property
    def has_needed_a_life(self) -> bool:
        return self.is_blocked or self.lives not in (None, LIVES)

    @property
    def may_remove(self) -> bool:
        """Whether a ten or a pair could be taken now, if there is one."""
        any_time = self.rules is Rules.EASY and self.phase is Phase.PLACING
        return any_time or self.phase is Phase.CLEARING

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The placements, and then the removals, each ascending by their cells."""
        moves: list[Move] = []
        if self.phase is Phase.PLACING and self.card is not None:
            cells = open_cells(self.board, self.card)
            if self.lives and not cells:
                cells = [cell for cell in ZONES[self.card[0]] if self.board[cell] in PIPS]
            moves += [_PLACEMENTS[cell] for cell in cells]
        if self.may_remove:
            moves += map(Remove, removals(self.board))
        return tuple(moves)

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that are still face down, in the order of a new deck."""
        seen = {*self.board, *self.removed, self.card}
        return tuple(card for card in DECK if card not in seen)


@dataclass(frozen=True, slots=True)
class Position:
    """A game at one moment, stock included. Playing a move returns a new position."""

    board: Board
    #: The cards not yet placed, the next one first. Kept out of logs: it may be sealed.
    stock: tuple[Card, ...] = field(repr=False)
    removed: tuple[Card, ...] = ()
    phase: Phase = Phase.PLACING
    reason: Reason | None = None
    rules: Rules = field(default=Rules.CLASSIC, repr=False)
    #: None under rules without lives.
    lives: int | None = field(default=None, repr=False)

    @classmethod
    def deal(cls, seed: str, rules: Rules = Rules.CLASSIC) -> "Position":
        """The start of the deal that a typed seed names. Raises `InvalidSeed`."""
        lives = LIVES if rules == Rules.LIVES else None
        return cls(EMPTY_BOARD, deal(clean_seed(seed)), rules=Rules(rules), lives=lives)

    @property
    def card(self) -> Card | None:
        """The face-up card: while placing, and when it found no place."""
        face_up = self.phase is Phase.PLACING or self.reason is Reason.NO_PLACE
        return self.stock[0] if face_up else None

    @property
    def view(self) -> View:
        return View(self.phase, self.board, self.card, self.removed, self.rules, self.lives)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return self.view.legal_moves

    @property
    def score(self) -> int:
        """Face cards placed plus number cards removed."""
        return len(self.removed) + sum(1 for card in self.board if card and is_face(card))

    @property
    def turned(self) -> int:
        """How many cards have been turned face up to get here."""
        return len(DECK) - len(self.stock) + (self.card is not None)

    @property
    def is_over(self) -> bool:
        return self.phase in (Phase.WON, Phase.LOST)

    def play(self, move: Move) -> "Position":
        """The position after `move`. Raises `IllegalMove`, which says why."""
        if self.is_over:
            raise IllegalMove(Fault.GAME_OVER)
        return self._place(move.cell) if isinstance(move, Place) else self._remove(move.cells)

    def resign(self) -> "Position":
        if self.is_over:
            raise IllegalMove(Fault.GAME_OVER)
        return replace(self, phase=Phase.LOST, reason=Reason.RESIGNED)

    def undo(
        self, move: Move, *, while_placing: bool = False, cost_a_life: bool = False
    ) -> "Position":
        """The position before `move`, which must be the last one that was played.

        The cards do not tell whether a removal was made `while_placing`, as the easy rules allow,
        nor whether a placement `cost_a_life`.
        """
        if self.phase is Phase.WON or self.reason is Reason.RESIGNED:
            raise IllegalMove(Fault.GAME_OVER)
        if isinstance(move, Place):
            card = self.board[move.cell]
            if card is None:
                raise IllegalMove(Fault.CELL_EMPTY)
            if cost_a_life:
                return self._swapped(move.cell, card, lives=1)
            board = with_cards(self.board, [(move.cell, None)])
            return self._placing(board, (card, *self.stock), self.removed)
        kept = len(self.removed) - len(move.cells)
        if kept < 0:
            raise IllegalMove(Fault.NOTHING_TO_UNDO)
        board = with_cards(self.board, zip(move.cells, self.removed[kept:], strict=True))
        phase = Phase.PLACING if while_placing else Phase.CLEARING
        return replace(self._placing(board, self.stock, self.removed[:kept]), phase=phase)

    def _place(self, cell: int) -> "Position":
        if self.phase is Phase.CLEARING:
            raise IllegalMove(Fault.MUST_CLEAR)
        card, stock = self.stock[0], self.stock[1:]
        if is_face(card) and MARKS[cell] != card[0]:
            raise IllegalMove(Fault.WRONG_MARK, card)
        if (occupant := self.board[cell]) is not None:
            if occupant in PIPS and self.view.is_blocked:
                return self._swapped(cell, occupant, lives=-1)
            raise IllegalMove(Fault.CELL_TAKEN, occupant)
        board = with_cards(self.board, [(cell, card)])
        placed = self._placing(board, stock, self.removed)
        return _settled(placed, clear=not stock or None not in board)

    def _remove(self, cells: tuple[int, ...]) -> "Position":
        if not self.view.may_remove:
            raise IllegalMove(Fault.MUST_PLACE)
        cards = [card for cell in cells if (card := self.board[cell]) is not None]
        if len(cards) < len(cells):
            raise IllegalMove(Fault.CELL_EMPTY)
        if faces := [card for card in cards if is_face(card)]:
            raise IllegalMove(Fault.FACE_STAYS, *faces)
        if sum(PIPS[card] for card in cards) != 10:
            raise IllegalMove(Fault.NOT_TEN, *cards)
        board = with_cards(self.board, [(cell, None) for cell in cells])
        removed = self._placing(board, self.stock, (*self.removed, *cards))
        return _settled(removed, clear=self.phase is Phase.CLEARING)

    def _placing(
        self, board: Board, stock: tuple[Card, ...], removed: tuple[Card, ...]
    ) -> "Position":
        return Position(board, stock, removed, rules=self.rules, lives=self.lives)

    def _swapped(self, cell: int, occupant: Card, *, lives: int) -> "Position":
        """The face-up card and a cell's `occupant` change places, and `lives` are added."""
        board = with_cards(self.board, [(cell, self.stock[0])])
        stock = (occupant, *self.stock[1:])
        return replace(self, board=board, stock=stock, lives=(self.lives or 0) + lives)


def _settled(placing: Position, *, clear: bool) -> Position:
    """The position with these cards, in the phase that the rules give it."""
    if clear and any(removals(placing.board)):
        return replace(placing, phase=Phase.CLEARING)
    if not placing.stock:
        # With every card out, each number card has had its partner on the board.
        return replace(placing, phase=Phase.WON)
    if None not in placing.board:
        return replace(placing, phase=Phase.LOST, reason=Reason.NO_PAIRS)
    if not (open_cells(placing.board, placing.stock[0]) or placing.legal_moves):
        return replace(placing, phase=Phase.LOST, reason=Reason.NO_PLACE)
    return placing
