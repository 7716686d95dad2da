"""Help in a game in which nothing is at stake: warnings, hints that see the stock, the way back."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from game.engine.advisor import advise
from game.engine.cards import CENTRE, FACES, MARKS, Board, is_face
from game.engine.moves import Move, Place, Remove
from game.engine.players import centre_first
from game.engine.reasons import Why, why
from game.engine.rules import Position, Rules, View, removals, with_cards
from game.engine.solver import is_winnable, solve


def dangers(view: View) -> dict[Move, str]:
    """The moves that leave a face card without a cell while another would not, with its letter."""
    if view.is_blocked:
        return {}
    before = _shut_out(view.board, may_remove=view.may_remove)
    found = {}
    for move in view.legal_moves:
        card = view.card if isinstance(move, Place) else None
        board = with_cards(view.board, [(cell, card) for cell in move.cells])
        if marks := _shut_out(board, may_remove=view.may_remove) - before:
            found[move] = min(marks)
    return found if len(found) < len(view.legal_moves) else {}


def _shut_out(board: Board, *, may_remove: bool) -> set[str]:
    """The letters of the face cards that are still to come, and would find no cell."""
    free = {cell for cell, card in enumerate(board) if card is None}
    free.update(*(removals(board) if may_remove else ()))
    due = {mark for mark, card in zip(MARKS, board, strict=True) if not (card and is_face(card))}
    return due.intersection(FACES) - {MARKS[cell] for cell in free}


def hint(position: Position) -> tuple[Move, Why]:
    """The move that the board speaks for, unless that loses a game which can still be won.

    Beside the advisor's reasons, these can be given:

    | code | what is true |
    |---|---|
    | `makes_room` | it is a removal under the easy rules |
    | `roomy` | no face card has more free cells than that of this one |
    | `foresight` | with the stock as it is, this move can win, and the plain one cannot |
    | `life_needed` | no move can win without another life |
    | `hopeless` | no move can win |
    """
    move, reason = _plain_advice(position.view)
    if is_winnable(position.play(move)):
        return move, reason
    if winning := _winning_move(position):
        return winning, {"code": "foresight"}
    return move, {"code": "life_needed" if position.play(move).lives else "hopeless"}


def _winning_move(position: Position) -> Move | None:
    """A move after which the game can be won without another life."""
    if position.view.is_blocked:
        return next((it for it in position.legal_moves if is_winnable(position.play(it))), None)
    line = solve(position)
    return line[0] if line else None


def _plain_advice(view: View) -> tuple[Move, Why]:
    if view.rules is not Rules.EASY:
        move = advise(view).move
        return move, why(view, move)
    move = centre_first(view)
    if isinstance(move, Remove):
        return move, {"code": "makes_room"}
    if view.card and is_face(view.card):
        return move, {"code": "face", "mark": view.card[0]}
    return move, {"code": "centre" if MARKS[move.cell] == CENTRE else "roomy"}


def moves_too_many(start: Position, line: Sequence[Move]) -> int:
    """How many moves to undo to reach a position from which hints win. All, if there is none."""
    positions = list(accumulate(line, Position.play, initial=start))
    # What cannot be won stays so, until a blocked face card opens new ways.
    firsts = [at for at, position in enumerate(positions) if not at or position.view.is_blocked]
    end = len(positions)
    for first in reversed(firsts):
        lost_at = bisect_left(positions, True, first, end, key=lambda it: not _can_win(it))
        if lost_at > first:
            return len(positions) - lost_at
        end = first
    return len(line)


def _can_win(position: Position) -> bool:
    return bool(_winning_move(position)) if position.view.is_blocked else is_winnable(position)
