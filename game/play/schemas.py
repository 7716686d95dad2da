"""What the server says of a game, and what its player and spectators send."""

from datetime import date
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field, StrictStr, field_validator

from game.core.schemas import Error, Schema, Tagged, kind_of
from game.engine import Phase, Reason, Rules, View, commentary
from game.engine.progress import Act
from game.engine.rules import LIVES


class Last(Schema):
    type: Act
    cells: tuple[int, ...]


class Result(Schema):
    outcome: Literal["won", "lost", "resigned", "assisted"]
    score: int
    lives: int | None = Field(description="The lives left; null under rules without lives.")
    time_ms: int

    @property
    def is_flawless(self) -> bool:
        return self.outcome == "won" and self.lives == LIVES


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
    lives: int | None = Field(description="From 3 to 0; null under rules without lives.")
    legal: list[tuple[int, ...]] = Field(description="The cells of each legal move.")
    waiting: bool = Field(
        description="In a party, between your move and the next turn. `card` and `legal` are empty."
    )
    last: Last | None
    hint: tuple[int, ...] | None
    hint_why: dict[str, Any] | None
    risk: float | None = Field(
        description="The chance that the next card ends the game or costs a life."
    )
    dangers: list[Danger] = Field(description="In a relaxed game, the moves to warn of.")
    undo: Literal["free", "assisted"] | None = Field(description="What an undo would cost.")
    seed: str | None
    seal: str | None
    elapsed_ms: int
    result: Result | None
    ranked: bool = Field(description="Whether the result goes on the leaderboards.")
    bot: bool
    audience: bool = Field(description="Whether the player of a relaxed game has invited one.")
    day: date | None
    race: str | None
    tournament: str | None
    ahead: int = Field(description="In a race: how many more cards its player has turned.")

    @property
    def view(self) -> View:
        return View(self.phase, self.board, self.card, self.removed, self.rules, self.lives)


class Frame(Schema):
    """As much of a state as it takes to draw it."""

    phase: Phase
    reason: Reason | None
    board: tuple[str | None, ...]
    card: str | None
    stock: int
    score: int
    lives: int | None


Cell: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=15)]


class StateMessage(Tagged):
    type: Literal["state"] = "state"
    state: State


class RefusedAction(Error):
    version: int


class Watchers(Tagged):
    type: Literal["watchers"] = "watchers"
    count: int


class Chance(Tagged):
    type: Literal["odds"] = "odds"
    version: int
    chance: float


class Remark(Schema):
    """The fields that its `code` does not use are null or empty."""

    version: int = Field(description="The version on whose board it is shown.")
    code: commentary.Topic
    card: str | None
    ranks: str
    count: int | None
    out_of: int | None
    good: tuple[int, ...]
    bad: tuple[int, ...]
    cleared: bool
    best: float | None
    chance: float | None
    lives: int | None


class Remarks(Tagged):
    type: Literal["commentary"] = "commentary"
    remarks: list[Remark]


class Guess(Schema):
    """Where a spectator would put the face-up card of that version."""

    type: Literal["guess"]
    version: int = Field(strict=True, ge=0)
    cell: Cell


class Choices(Tagged):
    """Where the audience, the player and the advisor put one card."""

    type: Literal["guesses"] = "guesses"
    card: str
    #: The number of guesses for each of the 16 cells. Null in a running race.
    audience: list[int] | None
    player: int
    #: Null under the easy rules.
    advisor: int | None
    #: The cells that score: about as good as the advisor's, or without one, like the player's.
    good: list[int]


class Next(Tagged):
    """The player has started another game."""

    type: Literal["next"] = "next"
    game: str


class _Action(Schema):
    version: int = Field(strict=True, ge=0, description="The version that it was made on.")


class PlaceAction(_Action):
    type: Literal["place"]
    cell: Cell

    @property
    def cells(self) -> tuple[int, ...]:
        return (self.cell,)


class RemoveAction(_Action):
    type: Literal["remove"]
    cells: tuple[Cell, ...] = Field(
        min_length=1, max_length=2, json_schema_extra={"uniqueItems": True}
    )

    @field_validator("cells")
    @classmethod
    def _ascending(cls, cells: tuple[int, ...]) -> tuple[int, ...]:
        if len(set(cells)) < len(cells):
            raise ValueError("the cells must differ")
        return tuple(sorted(cells))


class PlainAction(_Action):
    type: Literal["undo", "resign", "hint"]

    @property
    def cells(self) -> tuple[int, ...]:
        return ()


AnyAction: TypeAlias = PlaceAction | RemoveAction | PlainAction


class Reaction(Tagged):
    """A spectator sends it, and everyone at that game gets it."""

    type: Literal["reaction"]
    reaction: Literal["clap", "luck", "wow", "ouch", "love"]


class NewGame(Schema):
    kind: Annotated[str, kind_of(lambda mode: mode.requestable)] | None = Field(
        None, description="By default `random`, or `seed` if there is a seed."
    )
    seed: StrictStr | None = None
    rules: Rules | None = Field(
        None, description="Only `relaxed` (by default `classic`) and `warmup` have a choice."
    )
    audience: bool | None = Field(None, description="Whether a `relaxed` game is listed.")
