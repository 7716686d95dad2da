"""A game so far: its position, and the moves that an undo can take back."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile

from game.engine.moves import Fault, IllegalMove, Move, Place, Remove
from game.engine.rules import LIVES, Phase, Position, Reason, Rules


class Act(StrEnum):
    """What a player can do: the two moves, and three actions that are not moves."""

    PLACE = "place"
    REMOVE = "remove"
    UNDO = "undo"
    RESIGN = "resign"
    HINT = "hint"


def act_of(move: Move) -> Act:
    return Act.PLACE if isinstance(move, Place) else Act.REMOVE


@dataclass(frozen=True, slots=True)
class Progress:
    position: Position
    #: The moves from the deal to the position, without those that were taken back.
    line: tuple[Move, ...] = ()

    @classmethod
    def of(cls, seed: str, line: tuple[Move, ...] = (), rules: Rules = Rules.CLASSIC) -> "Progress":
        position = Position.deal(seed, rules)
        for move in line:
            position = position.play(move)
        return cls(position, line)

    @property
    def can_undo(self) -> bool:
        final = self.position.phase is Phase.WON or self.position.reason is Reason.RESIGNED
        return bool(self.line) and not final

    @property
    def undo_is_free(self) -> bool:
        """No card has been turned since a removal while still clearing, or a life just spent."""
        clearing = self.position.phase is Phase.CLEARING and isinstance(self.line[-1], Remove)
        return clearing or self._cost_a_life()

    def after(self, act: Act, cells: tuple[int, ...] = ()) -> "Progress":
        """What follows an action. Only moves need `cells`. Raises `IllegalMove`."""
        match act:
            case Act.PLACE | Act.REMOVE:
                move = Place(*cells) if act is Act.PLACE else Remove(cells)
                return Progress(self.position.play(move), (*self.line, move))
            case Act.UNDO:
                if not self.line:
                    over = self.position.is_over
                    raise IllegalMove(Fault.GAME_OVER if over else Fault.NOTHING_TO_UNDO)
                before = self.position.undo(
                    self.line[-1], while_placing=self._had_room(), cost_a_life=self._cost_a_life()
                )
                return Progress(before, self.line[:-1])
            case Act.RESIGN if self.position.is_over and self.can_undo:
                return self  # It accepts a loss that could have been taken back.
            case Act.RESIGN:
                return Progress(self.position.resign(), self.line)
            case Act.HINT:
                if self.position.is_over:
                    raise IllegalMove(Fault.GAME_OVER)
                return self

    def _cost_a_life(self) -> bool:
        """Whether the last move put a card on a cell that held one."""
        if self.position.lives in (None, LIVES) or not isinstance(last := self.line[-1], Place):
            return False
        return next((it for it in self.line[-2::-1] if last.cell in it.cells), None) == last

    def _had_room(self) -> bool:
        """Whether placing went on after the latest placement, without a clearing."""
        since = takewhile(lambda move: isinstance(move, Remove), reversed(self.line))
        freed = sum(len(move.cells) for move in since)
        return bool(self.position.stock) and self.position.board.count(None) > freed
