"""What the server says of games."""

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import Field

from game.core.schemas import Schema, kind_of
from game.engine import Phase, Reason, Rules
from game.engine.progress import Act


class Last(Schema):
    type: Act
    cells: tuple[int, ...]


class Result(Schema):
    outcome: Literal["won", "lost", "resigned", "assisted"]
    score: int
    time_ms: int


class Danger(Schema):
    cells: tuple[int, ...]
    mark: str = Field(description="The letter of the face cards that it leaves without a cell.")


class State(Schema):
    """Everything that one viewer may see of a game, at one version."""

    id: str
    version: int
    kind: Annotated[str, kind_of(lambda mode: True)]
    rules: Rules
    player: str | None = Field(description="The account's name; null for a guest.")
    phase: Phase
    reason: Reason | None
    board: tuple[str | None, ...]
    card: str | None = Field(description="The face-up card.")
    stock: int = Field(description="Cards not yet placed, `card` included.")
    removed: tuple[str, ...]
    score: int
    legal: list[tuple[int, ...]] = Field(description="The cells of each legal move.")
    last: Last | None
    hint: tuple[int, ...] | None
    hint_why: dict[str, Any] | None
    risk: float | None = Field(description="The chance that the next card ends the game.")
    dangers: list[Danger] = Field(description="In a relaxed game, the moves to warn of.")
    undo: Literal["free", "assisted"] | None = Field(description="What an undo would cost.")
    seed: str | None
    seal: str | None
    elapsed_ms: int
    result: Result | None
    ranked: bool = Field(description="Whether the result goes on the leaderboards.")
    bot: bool
    day: date | None
    race: str | None
    tournament: str | None
    ahead: int = Field(description="In a race: how many more cards its player has turned.")


class Frame(Schema):
    """As much of a state as it takes to draw it."""

    phase: Phase
    reason: Reason | None
    board: tuple[str | None, ...]
    card: str | None
    stock: int
    score: int
