"""What to do when a game arrives of which the server already has a course. Nothing is stored here.

A course is one way that a game has gone: all its actions from the deal on.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from game.engine.progress import Act
from game.models import Game, Outcome
from game.play.actions import PastAction


class Course(NamedTuple):
    #: The game after the last action.
    game: Game
    actions: list[PastAction]

    @property
    def line(self) -> list[PastAction]:
        """The moves that have not been taken back."""
        moves = []
        for action in self.actions:
            if action.act in (Act.PLACE, Act.REMOVE):
                moves.append(action)
            elif action.act is Act.UNDO:
                moves.pop()
        return moves


class Verdict(Enum):
    #: The two do not contradict each other.
    AGREED = auto()
    #: The stored game goes back to where the two part, and follows the one that was sent.
    SENT_IS_KEPT = auto()
    STORED_IS_KEPT = auto()
    #: The stored game is given up, and a result never changes. So the other needs a new id.
    BOTH_ARE_KEPT = auto()


@dataclass(frozen=True, slots=True)
class Meeting:
    verdict: Verdict
    #: What to append to the stored game.
    actions: list[PastAction] = field(default_factory=list)


def meet(stored: Course, sent: Course) -> Meeting:
    shared = _shared(stored.actions, sent.actions)
    if shared in (len(stored.actions), len(sent.actions)):
        return Meeting(Verdict.AGREED, sent.actions[shared:])

    ours, theirs = stored.line, sent.line
    shared = _shared(ours, theirs)
    if len(ours) == len(theirs) == shared and stored.game.outcome == sent.game.outcome:
        return Meeting(Verdict.AGREED)

    is_won, goes_on = sent.game.outcome == Outcome.WON, not sent.game.outcome
    if not stored.game.outcome:
        if is_won or (goes_on and len(theirs) > len(ours)):
            moves = theirs[shared:]
            undos = [PastAction(Act.UNDO, (), moves[0].at)] * (len(ours) - shared)
            return Meeting(Verdict.SENT_IS_KEPT, undos + moves)
    # A game in which its player never acted is in no history, and is soon deleted.
    elif stored.game.outcome != Outcome.WON and (is_won or goes_on or not stored.game.played):
        return Meeting(Verdict.BOTH_ARE_KEPT)
    return Meeting(Verdict.STORED_IS_KEPT)


def _shared(one: list[PastAction], other: list[PastAction]) -> int:
    """How many actions at the start are the same, whenever they were made."""
    for count, (first, second) in enumerate(zip(one, other, strict=False)):
        if (first.act, first.cells) != (second.act, second.cells):
            return count
    return min(len(one), len(other))
