"""Checking that a view from outside is one that a game can reach."""

from collections import Counter

from game.engine.cards import CELLS, DECK, MARKS, PIPS, is_face
from game.engine.rules import Phase, View, open_cells, removals


class ImpossibleView(ValueError):
    """No game can look like this. The message says why."""


def check_view(view: View) -> None:
    """Raises `ImpossibleView`. Only views that come from outside need it."""
    _check_cards(view)
    _check_removed(view)
    _check_phase(view)


def _check_cards(view: View) -> None:
    if len(view.board) != len(CELLS):
        raise ImpossibleView(f"the board has 16 cells, not {len(view.board)}")
    cards = [card for card in (*view.board, view.card, *view.removed) if card is not None]
    for card, count in Counter(cards).items():
        if card not in DECK:
            raise ImpossibleView(f"{card[:20]!r} is no card: write rank and suit, as in 'TS'")
        if count > 1:
            raise ImpossibleView(f"{card} is there {count} times")
    for cell, held in enumerate(view.board):
        if held and is_face(held) and MARKS[cell] != held[0]:
            raise ImpossibleView(f"{held} cannot lie on cell {cell}, which lacks its letter")


def _check_removed(view: View) -> None:
    for card in filter(is_face, view.removed):
        raise ImpossibleView(f"{card} is removed, but face cards stay")
    pips = Counter(PIPS[card] for card in view.removed)
    for card in view.removed:
        own = PIPS[card]
        if (own == 5 and pips[5] % 2) or (own != 10 and pips[own] > pips[10 - own]):
            raise ImpossibleView(f"{card} is removed without a partner")
    has_cleared = view.removed or view.phase is Phase.CLEARING
    if has_cleared and view.board.count(None) > len(view.removed):
        raise ImpossibleView("clearing cannot have begun: the board was never full")


def _check_phase(view: View) -> None:
    if view.phase is Phase.PLACING:
        if view.card is None:
            raise ImpossibleView("the phase is placing, but there is no card")
        if not (open_cells(view.board, view.card) or (view.lives and None in view.board)):
            raise ImpossibleView(f"the phase is placing, but {view.card} has no empty cell")
    elif view.phase is Phase.CLEARING:
        if view.card is not None:
            raise ImpossibleView(f"the phase is clearing, so {view.card} cannot be face up")
        if not any(removals(view.board)):
            raise ImpossibleView("the phase is clearing, but nothing on the board makes ten")
    elif view.phase is Phase.WON and (view.unseen or len(view.removed) < len(PIPS) or view.card):
        raise ImpossibleView("the phase is won, but cards are left to play")
