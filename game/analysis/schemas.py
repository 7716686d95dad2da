"""The requests and responses of a game's analysis and its solution."""

from functools import partial
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from game.core.schemas import Schema
from game.engine import Phase
from game.engine.analysis import Grade, Verdict
from game.play.schemas import Last

_Share: TypeAlias = Annotated[float, AfterValidator(partial(round, ndigits=5))]


class AtVersion(Schema):
    version: int = Field(strict=True, ge=0)


class JudgedMove(Schema):
    """Chances are the advisor's, from the cards that the player could see."""

    number: int = Field(description="Counts the moves that were not taken back, from 1.")
    version: int = Field(description="The version that the move made.")
    type: Literal["place", "remove"]
    cells: tuple[int, ...]
    cards: tuple[str, ...]
    costs_life: bool
    best: tuple[int, ...] = Field(description="The cells of the best move.")
    best_cards: tuple[str, ...]
    before: _Share = Field(description="The chance with the best move.")
    chance: _Share = Field(description="The chance with this move.")
    after: _Share = Field(description="The chance once the next card was turned.")
    cost: _Share = Field(description="`before` less `chance`.")
    luck: _Share = Field(description="`after` less `chance`.")
    grade: Grade | None


class Analysis(Schema):
    """With lives, all but `moves` is about the game up to its first blocked face card."""

    verdict: Verdict
    accuracy: _Share | None = Field(description="From 0 to 1; null without any real choice.")
    start: _Share = Field(description="The chance before the first card was turned.")
    luck: _Share = Field(description="What the cards added to the chance, in all.")
    cost: _Share = Field(description="What the choices took from it, in all.")
    costliest: int | None = Field(description="The `number` of the mistake that cost most.")
    moves: list[JudgedMove]
    first_life: int | None = Field(description="The `number` of the move before that face card.")
    deal_winnable: bool = Field(description="Hindsight: whether knowing the stock would win it.")
    fatal_version: int | None = Field(description="Hindsight: the first version not winnable.")
    fatal_move: int | None = Field(description="The `number` of the move that led to it.")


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


class Solution(Schema):
    version: int
    steps: list[SolutionStep] | None = Field(
        description="Null if that version cannot be won, or only with another life."
    )


class WayBack(Schema):
    version: int = Field(description="The version that it was worked out for.")
    undos: int = Field(description="The undos needed to reach a position that can be won.")
