"""Which of two results on one deal is the better. `lives` is None under rules without lives."""

from game.engine.cards import DECK
from game.engine.rules import LIVES


def merit(score: int, lives: int | None) -> int:
    """A number that is higher for the better result: the score decides, and then the lives left.

    >>> merit(52, 0) > merit(51, 3) > merit(51, 2)
    True
    """
    return score * (LIVES + 1) + (lives or 0)


def time_counts(score: int, lives: int | None) -> bool:
    """Whether time separates two such results. With lives, losing quickly earns nothing.

    >>> time_counts(30, None), time_counts(30, 0), time_counts(52, 0)
    (True, False, True)
    """
    return lives is None or score == len(DECK)
