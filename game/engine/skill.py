"""Skill: the accuracy of a player's latest games, pooled. docs/skill.md gives the reasons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from game.engine import guide
from game.engine.advisor import chance
from game.engine.analysis import TOO_SMALL, Step, classic_part, judge, stakes
from game.engine.players import advisor_wins
from game.engine.rules import Position, Reason

#: How many of the latest games make a skill, and how many a rank takes.
GAMES, GAMES_FOR_RANK = 50, 10
#: Stopping while there is a chance counts as a move that throws this share of it away.
STOPPING = 0.15
#: The same play throws away less on a fair deal, so there it weighs more.
FAIR_WEIGHT = 1.12
#: Each missing game counts as one with this much at stake, at a beginner's accuracy.
_MISSING_STAKE, _BEGINNER = 0.25, 0.85
#: An account is suspicious if, of so many hard choices or more, it gets this share right.
_HARD_CHOICES, _SUSPICIOUS = 60, 0.85


class Mistake(NamedTuple):
    version: int
    #: The rule of the guide that it broke, or "".
    rule: str
    #: The share of its chance that it threw away.
    share: float


@dataclass(frozen=True, slots=True)
class Findings:
    """What a game shows of its player."""

    at_stake: float
    thrown: float
    #: Whether the advisor wins its deal.
    fair: bool
    #: Whether it was given up or helped while there was a real chance.
    stopped: bool
    #: The moves at which the guide does not find the best one, and how often the player did.
    hard: int
    matched: int
    mistakes: list[Mistake]


class Found(Protocol):
    """`Findings`, or a stored copy."""

    @property
    def at_stake(self) -> float: ...
    @property
    def thrown(self) -> float: ...
    @property
    def fair(self) -> bool: ...
    @property
    def stopped(self) -> bool: ...
    @property
    def hard(self) -> int: ...
    @property
    def matched(self) -> int: ...


def review(start: Position, steps: Sequence[Step]) -> Findings:
    """`steps` are the actions from version 1 up to the result.

    They count until a life is needed, where the classic rules would have ended the game.
    """
    positions = [start, *(step.position for step in steps)]
    judged, last = classic_part(positions, judge(positions, steps))
    moves = [(positions[move.version - 1].view, move) for move in judged]
    last = positions[-2] if last.reason is Reason.RESIGNED else last
    hard = [
        move
        for view, move in moves
        if move.before >= TOO_SMALL and move.worst < move.before
        if guide.rule_for(view, good=guide.choose(view), bad=move.best)
    ]
    at_stake, thrown = stakes([move for _, move in moves])
    return Findings(
        at_stake=round(at_stake, 6),
        thrown=round(thrown, 6),
        fair=advisor_wins(start),
        stopped=not (last.is_over or last.view.is_blocked) and chance(last.view) >= TOO_SMALL,
        hard=len(hard),
        matched=sum(not move.cost for move in hard),
        mistakes=[
            Mistake(
                move.version,
                guide.rule_for(view, good=move.best, bad=move.move) or "",
                round(move.cost / move.before, 4),
            )
            for view, move in moves
            if move.grade
        ],
    )


def skill(games: Sequence[Found], *, stopping: float = STOPPING) -> float:
    """From 0 to 100. The newest game comes first."""
    games = games[:GAMES]
    made_up = (GAMES - len(games)) * _MISSING_STAKE
    charge = stopping * sum(game.stopped for game in games)
    thrown = sum(game.thrown * (FAIR_WEIGHT if game.fair else 1) for game in games)
    thrown += charge + made_up * (1 - _BEGINNER)
    at_stake = sum(game.at_stake for game in games) + charge + made_up
    return round(100 * (max(0, 1 - thrown / at_stake) if at_stake else _BEGINNER), 1)


def is_suspicious(games: Sequence[Found]) -> bool:
    """Whether these games follow the advisor more closely than a person could."""
    hard = sum(game.hard for game in games)
    return hard >= _HARD_CHOICES and sum(game.matched for game in games) >= _SUSPICIOUS * hard
