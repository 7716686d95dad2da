"""The few ways in which a daily game can end. Results are counted and marked by them."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.engine import Rules
from game.engine.rules import LIVES
from game.models import Outcome


class Ending(TextChoices):
    FLAWLESS = "flawless", pgettext_lazy("daily result", "Flawless")
    ONE_LIFE = "one_life", pgettext_lazy("daily result", "Won, 1 life lost")
    TWO_LIVES = "two_lives", pgettext_lazy("daily result", "Won, 2 lives lost")
    THREE_LIVES = "three_lives", pgettext_lazy("daily result", "Won, 3 lives lost")
    OUT = "out", pgettext_lazy("daily result", "Out")
    WON = "won", pgettext_lazy("outcome", "Won")
    LOST = "lost", pgettext_lazy("outcome", "Lost")
    #: Given up, or ended by help. So it is not known how many lives it would have cost.
    STOPPED = "stopped", gettext_lazy("Stopped early")


_WINS_BY_LIVES_LOST = (Ending.FLAWLESS, Ending.ONE_LIFE, Ending.TWO_LIVES, Ending.THREE_LIVES)
#: Those that are possible under each day's rules.
ENDINGS = {
    Rules.LIVES: (*_WINS_BY_LIVES_LOST, Ending.OUT, Ending.STOPPED),
    Rules.CLASSIC: (Ending.WON, Ending.LOST, Ending.STOPPED),
}


def ending_of(outcome: str, lives: int | None) -> Ending:
    """`lives` are those left at the result, or None under the classic rules."""
    if outcome == Outcome.WON:
        return Ending.WON if lives is None else _WINS_BY_LIVES_LOST[LIVES - lives]
    if outcome == Outcome.LOST:
        return Ending.LOST if lives is None else Ending.OUT
    return Ending.STOPPED
