"""Kings in the Corners as immutable values: no Django, no I/O, no clock.

>>> position = Position.deal("1")
>>> position.card
'4D'
>>> position = position.play(Place(5))
>>> position.board[5], position.card
('4D', '8S')
"""

from game.engine.deals import InvalidSeed, clean_seed, deal, seal
from game.engine.moves import IllegalMove, MalformedMove, Move, Place, Remove
from game.engine.rules import Phase, Position, Reason, Rules, View

__all__ = [
    "IllegalMove",
    "InvalidSeed",
    "MalformedMove",
    "Move",
    "Phase",
    "Place",
    "Position",
    "Reason",
    "Remove",
    "Rules",
    "View",
    "clean_seed",
    "deal",
    "seal",
]
