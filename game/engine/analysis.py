"""Analysing a game: each move by what its player could see, and the whole with hindsight."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from math import prod

from game.engine.advisor import best_of, chance, chances
from game.engine.cards import EMPTY_BOARD, RANKS, SUITS, Card
from game.engine.moves import Move
from game.engine.rules import Phase, Position, Reason, View
from game.engine.solver import is_winnable

#: Below this the network's error is as large as the chance, so no move is blamed.
TOO_SMALL = 0.002
#: Good play keeps this share of its chances over the whole game, and has this accuracy.
_GOOD_SHARE, _GOOD_ACCURACY = 0.9, 0.8
#: Play that keeps this share is good at any accuracy: little was at stake.
_NEARLY_ALL = 0.97


class Grade(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


#: The share of its chance that a move must throw away to get each grade.
_GRADES = ((0.4, Grade.BLUNDER), (0.15, Grade.MISTAKE), (0.05, Grade.INACCURACY))


def grade_of(best: float, kept: float) -> Grade | None:
    """From the chance with the best move, and that with the move that was made."""
    if best < TOO_SMALL:
        return None
    return next((grade for share, grade in _GRADES if best - kept >= share * best), None)


class Verdict(StrEnum):
    WON = "won"
    UNWINNABLE = "unwinnable"
    MISTAKE = "mistake"
    UNLUCKY = "unlucky"
    #: Played well, and given up or helped before the cards had decided.
    UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class Step:
    """An action, and the position that it led to. Undo, hint and resigning have no `move`."""

    move: Move | None
    position: Position


@dataclass(frozen=True, slots=True)
class Judged:
    """A move, judged by what its player could see."""

    #: Counts the moves that were not taken back, from 1.
    number: int
    #: The version that the move made.
    version: int
    move: Move
    cards: tuple[Card, ...]
    costs_life: bool
    best: Move
    best_cards: tuple[Card, ...]
    #: The chances of the best move, of this one, and of the worst.
    before: float
    chance: float
    worst: float
    #: The chance once the next card was turned: 0 if that was a blocked face card.
    after: float

    @property
    def cost(self) -> float:
        return self.before - self.chance

    @property
    def luck(self) -> float:
        return self.after - self.chance

    @property
    def grade(self) -> Grade | None:
        return grade_of(self.before, self.chance)


@dataclass(frozen=True, slots=True)
class Analysis:
    """With lives, all but `moves` is about the game up to its first blocked face card."""

    verdict: Verdict
    moves: tuple[Judged, ...]
    #: The move after which a face card was first blocked.
    first_life: Judged | None
    #: The chance before the first card was turned. Adding `luck` less `cost` gives the last chance.
    start: float
    luck: float
    cost: float
    #: From 0, always the worst move, to 1, always the best. `None` without any real choice.
    accuracy: float | None
    #: The graded move that cost most, or else the costliest of many small mistakes.
    costliest: Judged | None
    # Hindsight: the rest depends on cards that the player could not see.
    deal_winnable: bool
    fatal_version: int | None
    #: The move after which the game stayed unwinnable. After an undo, it need not be the one that
    #: made the fatal version.
    fatal_move: Judged | None


def analyse(start: Position, steps: Sequence[Step]) -> Analysis:
    """`steps` are the actions from version 1 up to the result."""
    positions = [start, *(step.position for step in steps)]
    whole = judge(positions, steps)
    moves, last = classic_part(positions, whole)
    first = chance(start.view)
    opening = _opening_chance() if start.board == EMPTY_BOARD else first
    winnable = is_winnable(start)
    fatal = _fatal_move(positions, moves) if winnable else None
    verdict = _verdict(last, moves, winnable=winnable)
    blamed = [move for move in moves if move.grade]
    if verdict is Verdict.MISTAKE:
        blamed = blamed or list(moves)
    return Analysis(
        verdict=verdict,
        moves=whole,
        first_life=moves[-1] if moves and last.view.is_blocked else None,
        start=opening,
        luck=first - opening + sum(move.luck for move in moves),
        cost=sum(move.cost for move in moves),
        accuracy=accuracy_of(*stakes(moves)),
        costliest=max(blamed, key=lambda move: move.cost, default=None),
        deal_winnable=winnable,
        fatal_version=_fatal_version(steps, whole, fatal) if winnable else None,
        fatal_move=fatal,
    )


def judge(positions: list[Position], steps: Sequence[Step]) -> tuple[Judged, ...]:
    """The moves that were not taken back. `positions` has one for each version."""
    standing: list[tuple[int, Move]] = []
    for version, step in enumerate(steps, start=1):
        if step.move is not None:
            standing.append((version, step.move))
        elif standing and step.position == positions[standing[-1][0] - 1]:
            standing.pop()
    judged = []
    options = chances(positions[0].view)
    for number, (version, move) in enumerate(standing, start=1):
        view, after = positions[version - 1].view, positions[version]
        following = chances(after.view)
        chance_after = max(following.values(), default=float(after.phase is Phase.WON))
        best = _better(view, move, options)
        judged.append(
            Judged(
                number=number,
                version=version,
                move=move,
                cards=_cards(view, move),
                costs_life=view.is_blocked,
                best=best,
                best_cards=_cards(view, best),
                before=options[best],
                chance=options[move],
                worst=min(options.values()),
                after=0.0 if after.view.is_blocked else chance_after,
            )
        )
        options = following
    return tuple(judged)


def classic_part(
    positions: list[Position], moves: tuple[Judged, ...]
) -> tuple[tuple[Judged, ...], Position]:
    """The moves until the classic rules would have ended the game, and the position then."""
    for move in moves:
        if positions[move.version].view.is_blocked:
            return moves[: move.number], positions[move.version]
    return moves, positions[-1]


def _cards(view: View, move: Move) -> tuple[Card, ...]:
    return tuple(card for cell in move.cells if (card := view.card or view.board[cell]))


def _better(view: View, move: Move, options: dict[Move, float]) -> Move:
    """Of the best moves, the one most like `move`.

    A removal can only be wrong in which of equal cards it takes. An unrelated pair may be as good
    as the right one, but it only puts that choice off, and so explains nothing.
    """
    most = max(options.values())
    ranks = {card[0] for card in _cards(view, move)}
    likeness = {
        other: (
            {card[0] for card in _cards(view, other)} == ranks,
            len(set(other.cells) & set(move.cells)),
        )
        for other, value in options.items()
        if value == most
    }
    closest = max(likeness.values())
    return best_of({other: most for other in likeness if likeness[other] == closest}).move


def _fatal_move(positions: list[Position], moves: Sequence[Judged]) -> Judged | None:
    # What cannot be won stays so, whatever is played next.
    index = bisect_left(moves, True, key=lambda move: not is_winnable(positions[move.version]))
    return moves[index] if index < len(moves) else None


def _fatal_version(
    steps: Sequence[Step], moves: Sequence[Judged], fatal: Judged | None
) -> int | None:
    """That of the fatal move, unless one before it was fatal too and was taken back."""
    standing = {move.version for move in moves}
    winnable = cache(is_winnable)
    for version, step in enumerate(steps, start=1):
        if fatal and version == fatal.version:
            return version
        if step.move and version not in standing and not winnable(step.position):
            return version
    return None


@cache
def _opening_chance() -> float:
    views = [View(Phase.PLACING, EMPTY_BOARD, rank + SUITS[0], ()) for rank in RANKS]
    return sum(map(chance, views)) / len(views)


def stakes(moves: Sequence[Judged]) -> tuple[float, float]:
    """Sums, over all moves, the share of the chance that each could have lost, and did lose."""
    known = [move for move in moves if move.before >= TOO_SMALL]
    return (
        sum((move.before - move.worst) / move.before for move in known),
        sum(move.cost / move.before for move in known),
    )


def accuracy_of(at_stake: float, thrown: float) -> float | None:
    return 1 - thrown / at_stake if at_stake else None


def _verdict(last: Position, moves: Sequence[Judged], *, winnable: bool) -> Verdict:
    if last.phase is Phase.WON:
        return Verdict.WON
    if not winnable:
        return Verdict.UNWINNABLE
    kept = prod(move.chance / move.before for move in moves if move.before >= TOO_SMALL)
    accuracy = accuracy_of(*stakes(moves))
    careless = accuracy is not None and accuracy < _GOOD_ACCURACY
    if kept < (_NEARLY_ALL if careless else _GOOD_SHARE):
        return Verdict.MISTAKE
    decided = last.view.is_blocked or last.reason in (Reason.NO_PLACE, Reason.NO_PAIRS)
    return Verdict.UNLUCKY if decided else Verdict.UNFINISHED
