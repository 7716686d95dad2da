"""The messages, for socket and API alike."""

from collections.abc import Mapping
from datetime import date, datetime
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, StrictStr, ValidationError, field_validator

from game.engine import Phase, Reason
from game.engine.progress import Act
from game.refusals import Code, Refusal, malformed

#: The most bytes in a socket message or an API body.
MAX_MESSAGE_SIZE = 4096

Cell: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=15)]
RankedKind: TypeAlias = Literal["random", "seed", "fair", "daily", "race"]


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True)

    @classmethod
    def read(cls, fields: Mapping[str, object]) -> Self:
        """From a form or a query string. Refuses with `malformed`."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            raise malformed(error.errors()) from None


# What clients send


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


class Ping(Schema):
    type: Literal["ping"]


class Reaction(Schema):
    """From a spectator, and on to everyone at that game."""

    type: Literal["reaction"]
    reaction: Literal["clap", "luck", "wow", "ouch", "love"]


class NewGame(Schema):
    kind: Literal["random", "seed", "fair", "daily"] | None = Field(
        None, description="By default `random`, or `seed` if there is a seed."
    )
    seed: StrictStr | None = None


class NewRace(Schema):
    advisor: int | None = Field(
        None, ge=1, le=3, description="Race the advisor at this strength: at once, and unrated."
    )
    listed: bool | None = Field(
        None, description="Whether the lobby offers it. By default as for the maker's games."
    )


# What the server sends


class Last(Schema):
    type: Act
    cells: tuple[int, ...]


class Result(Schema):
    outcome: Literal["won", "lost", "resigned", "assisted"]
    score: int
    time_ms: int


class State(Schema):
    """Everything that one viewer may see of a game, at one version."""

    id: str
    version: int
    kind: RankedKind | Literal["practice"]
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
    undo: Literal["free", "assisted"] | None = Field(description="What an undo would cost.")
    seed: str | None
    seal: str | None
    elapsed_ms: int
    result: Result | None
    ranked: bool = Field(description="Whether the result goes on the tables.")
    bot: bool
    day: date | None
    race: str | None
    ahead: int = Field(description="In a race: how many more cards its player has turned.")


class Glimpse(Schema):
    """A racer's game, as far as the viewer may see it. The fields are those of a state."""

    version: int
    phase: Phase
    reason: Reason | None
    board: tuple[str | None, ...]
    card: str | None
    stock: int
    result: Result | None
    ahead: int


class RacerState(Schema):
    player: str | None = Field(description="Null for the advisor, and for a deleted account.")
    game: str | None = Field(description="Null until the countdown ends.")
    score: int
    place: int | None = Field(description="Null until the race is over. Ties share a place.")
    advisor: int | None = Field(description="If this is the advisor: its strength, from 1 to 3.")
    bot: bool
    rating: int | None = Field(description="Before this race.")
    rating_after: int | None
    state: Glimpse | None


class RaceState(Schema):
    id: str
    status: Literal["waiting", "countdown", "running", "finished"]
    maker: str | None = Field(description="Who may start it.")
    rated: bool
    now: datetime = Field(description="The server's clock.")
    starts_at: datetime | None
    ends_at: datetime | None = Field(description="When it is over at the latest.")
    seed: str | None
    seal: str | None
    rematch: str | None = Field(description="The next race, once a racer has asked for it.")
    racers: list[RacerState]


class RatingRow(Schema):
    rank: int
    player: str
    rating: int
    provisional: bool = Field(description="Whether it rests on fewer than five races.")
    races: int
    wins: int
    bot: bool


class RatingTable(Schema):
    rows: list[RatingRow]
    me: RatingRow | None
    more: bool = Field(description="Whether there is a further page.")


class Error(Schema):
    type: Literal["error"] = "error"
    code: Code
    message: str

    @classmethod
    def of(cls, refusal: Refusal) -> "Error":
        return cls(code=refusal.code, message=refusal.message)


class ListedGame(Schema):
    id: str
    player: str | None
    kind: str
    locked: bool = Field(description="True for a daily game that the asker may not see yet.")
    score: int | None = Field(description="Null while it is locked.")
    board: tuple[str | None, ...] | None
    bot: bool
    watchers: int


class Frame(Schema):
    """As much of a state as it takes to draw it."""

    phase: Phase
    reason: Reason | None
    board: tuple[str | None, ...]
    card: str | None
    stock: int
    score: int


class Filler(Schema):
    game: str | None = Field(description="The game that is replayed; null for the advisor's.")
    player: str | None
    bot: bool
    seed: str
    frames: list[Frame]


class Day(Schema):
    day: date
    ends_in_ms: int = Field(description="By the server's clock; 0 for a past day.")
    dealt: bool = Field(description="A day gets its deal when someone first plays it.")
    seed: str | None = Field(description="Shown an hour after the day has ended.")
    game: str | None = Field(description="The asker's game on that day.")
    result: Result | None
    streak: int = Field(description="The asker's days in a row, up to today or yesterday.")
    best_streak: int


class ResultRow(Schema):
    rank: int
    player: str
    score: int
    time_ms: int
    game: str
    sealed: bool
    bot: bool


class StandingRow(Schema):
    rank: int
    player: str
    games: int
    wins: int
    average: float
    fastest_ms: int | None


class ResultTable(Schema):
    rows: list[ResultRow]
    me: ResultRow | None
    more: bool = Field(description="Whether there is a further page.")


class StandingTable(Schema):
    rows: list[StandingRow]
    me: StandingRow | None
    more: bool = Field(description="Whether there is a further page.")
