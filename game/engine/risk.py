"""The chance that the next card to be turned ends the game, or costs a life."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations, product

from game.engine.cards import FACES, MARKS, PIPS, RANKS, Board
from game.engine.rules import Phase, Rules, View, open_cells, removals, with_cards


def risk(view: View) -> float | None:
    """The share of the face-down cards that do so, after the safest way to the next card.

    `None` if no further card will be turned, and under the easy rules.
    """
    unseen = view.unseen
    if not unseen or view.rules is Rules.EASY:
        return None
    fewest = None
    for board in boards_at_next_card(view):
        ranks = deadly_ranks(board, view.rules)
        deadly = sum(card[0] in ranks for card in unseen)
        if deadly == 0:
            return 0.0
        fewest = deadly if fewest is None else min(fewest, deadly)
    return None if fewest is None else fewest / len(unseen)


def deadly_ranks(board: Board, rules: Rules) -> set[str]:
    """The ranks that end the game or cost a life, if they are turned with this board."""
    free = [cell for cell, card in enumerate(board) if card is None]
    if len(free) == 1 and not any(removals(board)):
        # The next card fills the board, so it has to be a ten or complete a pair.
        saving = {10, *(10 - PIPS[card] for card in board if card in PIPS)}
        return set(RANKS) - {RANKS[pips - 1] for pips in saving}
    if rules is Rules.EASY:
        free += chain.from_iterable(removals(board))
    return set(FACES) - {MARKS[cell] for cell in free}


def boards_at_next_card(view: View) -> Iterator[Board]:
    """The boards on which the next card can be turned, if nothing is removed while placing."""
    if view.phase is Phase.CLEARING:
        yield from _cleared(view.board)
    elif view.is_blocked:
        for (cell,) in (move.cells for move in view.legal_moves):
            board = with_cards(view.board, [(cell, view.card)])
            yield from boards_at_next_card(replace(view, board=board, card=view.board[cell]))
    elif view.phase is Phase.PLACING and view.card is not None:
        # Cells with the same mark are alike.
        cells = open_cells(view.board, view.card)
        for cell in {MARKS[cell]: cell for cell in reversed(cells)}.values():
            board = with_cards(view.board, [(cell, view.card)])
            if None in board:
                yield board
            elif any(removals(board)):
                yield from _cleared(board)


def _cleared(board: Board) -> Iterator[Board]:
    """Each board that clearing can leave: of equal cards, the player chooses which ones go."""
    cells: dict[int, list[int]] = {pips: [] for pips in range(11)}
    for cell, card in enumerate(board):
        if card in PIPS:
            cells[PIPS[card]].append(cell)
    leaving = {pips: min(len(cells[pips]), len(cells[10 - pips])) for pips in range(1, 10)}
    leaving |= {5: len(cells[5]) // 2 * 2, 10: len(cells[10])}
    for choice in product(*(combinations(cells[pips], n) for pips, n in leaving.items() if n)):
        yield with_cards(board, [(cell, None) for group in choice for cell in group])
