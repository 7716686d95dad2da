"""The messages that carry what the solver and the advisor found."""

from typing import Literal, Self

from pydantic import Field

from game.engine import Move, Phase, Place, Position, analysis
from game.engine.analysis import Grade, Verdict
from game.engine.progress import Act
from game.schemas.base import Schema
from game.schemas.games import Last

_DIGITS = 5


class AtVersion(Schema):
    version: int = Field(strict=True, ge=0)


class JudgedMove(Schema):
    """Chances are the advisor's, from the cards that the player could see."""

    number: int = Field(description="Counts the moves that were not taken back, from 1.")
    version: int = Field(description="The version that the move made.")
    type: Literal["place", "remove"]
    cells: tuple[int, ...]
    cards: tuple[str, ...]
    best: tuple[int, ...] = Field(description="The cells of the best move.")
    best_cards: tuple[str, ...]
    before: float = Field(description="The chance with the best move.")
    chance: float = Field(description="The chance with this move.")
    after: float = Field(description="The chance once the next card was turned.")
    cost: float = Field(description="`before` less `chance`.")
    luck: float = Field(description="`after` less `chance`.")
    grade: Grade | None

    @classmethod
    def of(cls, move: analysis.Judged) -> Self:
        chances = ("before", "chance", "after", "cost", "luck")
        return cls(
            number=move.number,
            version=move.version,
            type="place" if isinstance(move.move, Place) else "remove",
            cells=move.move.cells,
            cards=move.cards,
            best=move.best.cells,
            best_cards=move.best_cards,
            grade=move.grade,
            **{name: round(getattr(move, name), _DIGITS) for name in chances},
        )


class Analysis(Schema):
    verdict: Verdict
    accuracy: float | None = Field(description="From 0 to 1; null without any real choice.")
    start: float = Field(description="The chance before the first card was turned.")
    luck: float = Field(description="What the cards added to the chance, in all.")
    cost: float = Field(description="What the choices took from it, in all.")
    costliest: int | None = Field(description="The `number` of the mistake that cost most.")
    moves: list[JudgedMove]
    deal_winnable: bool = Field(description="Hindsight: whether knowing the stock would win it.")
    fatal_version: int | None = Field(description="Hindsight: the first that could not be won.")
    fatal_move: int | None = Field(description="The `number` of the move after which none could.")

    @classmethod
    def of(cls, found: analysis.Analysis) -> Self:
        return cls(
            verdict=found.verdict,
            accuracy=found.accuracy and round(found.accuracy, _DIGITS),
            start=round(found.start, _DIGITS),
            luck=round(found.luck, _DIGITS),
            cost=round(found.cost, _DIGITS),
            costliest=found.costliest.number if found.costliest else None,
            moves=[JudgedMove.of(move) for move in found.moves],
            deal_winnable=found.deal_winnable,
            fatal_version=found.fatal_version,
            fatal_move=found.fatal_move.number if found.fatal_move else None,
        )


class SolutionStep(Schema):
    """A move, and the fields of the state that it changes."""

    last: Last
    phase: Phase
    board: tuple[str | None, ...]
    card: str | None
    stock: int
    removed: tuple[str, ...]
    score: int
    legal: list[tuple[int, ...]]

    @classmethod
    def of(cls, move: Move, position: Position) -> Self:
        return cls(
            last=Last(type=Act.PLACE if isinstance(move, Place) else Act.REMOVE, cells=move.cells),
            phase=position.phase,
            board=position.board,
            card=position.card,
            stock=len(position.stock),
            removed=position.removed,
            score=position.score,
            legal=[legal.cells for legal in position.legal_moves],
        )


class Solution(Schema):
    version: int
    steps: list[SolutionStep] | None = Field(description="Null if that version cannot be won.")

    @classmethod
    def of(cls, version: int, steps: list[tuple[Move, Position]] | None) -> Self:
        found = None if steps is None else [SolutionStep.of(*step) for step in steps]
        return cls(version=version, steps=found)
