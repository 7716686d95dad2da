"""What a game's player and spectators send, and what its socket sends beside errors."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, StrictStr, field_validator

from game.core.schemas import Error, Schema, Tagged, kind_of
from game.engine import Rules
from game.play.schemas import State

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
    rules: Rules = Field(Rules.CLASSIC, description="`easy` only for the kind `relaxed`.")
