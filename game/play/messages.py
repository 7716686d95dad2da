"""What the server sends on sockets, besides errors and reactions."""

from typing import Literal

from game.core.schemas import Error, Tagged
from game.play.schemas import State
from game.races.schemas import RaceState


class StateMessage(Tagged):
    type: Literal["state"] = "state"
    state: State


class RaceMessage(Tagged):
    type: Literal["race"] = "race"
    race: RaceState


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


class Results(Tagged):
    """It names no result: each page reads its own rows, spread over `within` seconds."""

    type: Literal["results"] = "results"
    at: int
    within: float


class Pong(Tagged):
    type: Literal["pong"] = "pong"
