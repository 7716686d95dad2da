"""The puzzles' requests and responses in the API."""

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from game.core.schemas import Schema
from game.engine import Phase
from game.engine.guide import Rule
from game.play.schemas import Cell

Theme: TypeAlias = Literal["daily", "mistakes"] | Rule


class PuzzleRequest(Schema):
    theme: Theme | None = Field(
        None, description="The puzzle of the day, your own mistakes, or a rule of the guide."
    )


class Answer(Schema):
    cells: Annotated[tuple[Cell, ...], Field(min_length=1, max_length=2)]


class Solver(Schema):
    """Your rating and streaks."""

    rating: int
    streak: int = Field(description="Right first answers in a row.")
    best_streak: int


class Question(Schema):
    id: str
    phase: Phase
    board: tuple[str | None, ...]
    card: str | None
    removed: tuple[str, ...]
    legal: list[tuple[int, ...]]
    rated: bool = Field(description="False if answered before, and for a mistake from a game.")


class MoveChance(Schema):
    cells: tuple[int, ...]
    chance: float


class Solved(Solver):
    correct: bool
    best: list[tuple[int, ...]] = Field(description="The cells of every right move.")
    chances: list[MoveChance]
    why: dict[str, Any] = Field(description="As a state's `hint_why`.")
    change: int | None = Field(
        description="The rating's change, or null if this answer is unrated."
    )
    puzzle_rating: int | None
