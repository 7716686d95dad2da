"""Whole relaxed games, as the browser and the server exchange them."""

from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictStr

from game.core.schemas import Error, Schema
from game.engine import Rules
from game.engine.progress import Act
from game.models.ids import ID_LENGTH
from game.play.schemas import Cell

MOST_GAMES = 20
#: The most bytes in an upload. The longest game fits.
MAX_UPLOAD_SIZE = 64 * 1024

_Cells = Annotated[tuple[Cell, ...], Field(max_length=2)]


class Record(Schema):
    """A game with all its actions. Times are ages, so a device's clock need not be right."""

    id: str
    seed: str
    rules: Rules
    age_ms: int = Field(description="How long ago the game began.")
    actions: list[tuple[Act, _Cells, int]] = Field(
        description="Each action from the deal on: its type, its cells, and how long ago it was."
    )
    audience: StrictBool | None = Field(
        None, description="Whether it is listed. In an upload, null leaves that as it is."
    )


class SentRecord(Record):
    id: str = Field(pattern=f"^[A-Za-z0-9]{{{ID_LENGTH}}}$")


class Upload(Schema):
    owner: StrictStr | None = Field(
        None, description="The account that played them, as its pages name it; null for a guest."
    )
    games: list[SentRecord] = Field(min_length=1, max_length=MOST_GAMES)


class Receipt(Schema):
    """What became of one game."""

    id: str = Field(description="As it was sent.")
    stored: Record | None = Field(description="What the server has now. Its id can differ.")
    note: str | None = Field(description="For the player, if the game had gone two ways.")
    refusal: Error | None


class Receipts(Schema):
    games: list[Receipt]


class Hint(Schema):
    version: int
    cells: tuple[int, ...]
    why: dict[str, Any]
