from dataclasses import replace

import pytest

from game.engine import Phase, Reason
from game.engine.risk import risk
from tests.plays import VECTORS, reference_line


def ends_at_next_card(position, turned):
    """By the rules alone: for each way to the next card, whether that card loses."""
    if position.turned > turned:
        stuck = all(position.play(m).reason is Reason.NO_PAIRS for m in position.legal_moves)
        return {position.board: stuck}
    boards = {}
    moves = position.legal_moves
    if position.phase is Phase.CLEARING:
        # Pairs of different ranks do not affect each other, so their order is of no account.
        ranks = [{position.board[cell][0] for cell in move.cells} for move in moves]
        moves = [move for move, pair in zip(moves, ranks, strict=True) if pair == ranks[0]]
    for move in moves:
        boards |= ends_at_next_card(position.play(move), turned)
    return boards


def risk_by_trying_every_card(position):
    unseen = position.view.unseen
    face_up = (position.card,) if position.card else ()
    losses = {}
    for card in unseen:
        stock = (*face_up, card, *(other for other in unseen if other != card))
        for board, lost in ends_at_next_card(
            replace(position, stock=stock), position.turned
        ).items():
            losses[board] = losses.get(board, 0) + lost
    return min(losses.values()) / len(unseen) if losses else None


@pytest.mark.parametrize("game", VECTORS["games"][2:], ids=lambda game: game["seed"])
def test_the_risk_is_what_trying_every_card_gives(game):
    positions = [after for *_, after in reference_line(game)]
    assert [risk(position.view) for position in positions] == [
        risk_by_trying_every_card(position) for position in positions
    ]
    assert any(risk(position.view) for position in positions)
