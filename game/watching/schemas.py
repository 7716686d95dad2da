"""The lobby's and TV's responses, for the API and the socket."""

from typing import Literal

from pydantic import Field

from game.core.schemas import Schema, Tagged
from game.engine.commentary import Topic
from game.play.schemas import Frame, Last, Remark, Result


class Results(Tagged):
    """Says that there are new results. Each page reloads its own rows within `within` seconds."""

    type: Literal["results"] = "results"
    at: int
    within: float


class ListedGame(Schema):
    id: str
    player: str | None
    kind: str
    locked: bool = Field(description="True for a daily game that the viewer may not see yet.")
    score: int | None = Field(description="Null while it is locked.")
    lives: int | None = Field(description="Null while it is locked, and under rules without lives.")
    board: tuple[str | None, ...] | None
    bot: bool
    watchers: int


class Programme(Schema):
    """What is live on TV."""

    type: Literal["game", "race", "table"]
    id: str | None = Field(description="The game's or the race's. Null for the open table.")


class Filler(Schema):
    game: str | None = Field(description="The game that is replayed; null for the advisor's.")
    player: str | None
    bot: bool
    seed: str
    frames: list[Frame]


class ClipFrame(Frame):
    version: int
    last: Last | None
    legal: list[tuple[int, ...]]
    result: Result | None


class Clip(Schema):
    code: Topic = Field(description="That of the remark for which it was chosen.")
    version: int = Field(description="The version on which that remark is made.")
    frames: list[ClipFrame]
    remarks: list[Remark] = Field(description="All that are made on these frames.")


class Moment(Clip):
    game: str
    player: str | None
    kind: str
    bot: bool


class Moments(Schema):
    moments: list[Moment]
