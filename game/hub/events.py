"""What is posted to a room, in this process or through the relay."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field

from game.models import Game
from game.schemas.base import Schema
from game.schemas.games import State
from game.schemas.requests import Reaction
from game.schemas.sockets import Next
from game.selectors.visibility import is_held_back, player_state, spectator_state


class GameChanged(Schema):
    """A game at one revision, for both of its audiences."""

    type: Literal["game_changed"] = "game_changed"
    revision: int
    player: State
    #: What spectators see, if that is not what the player sees.
    held_back: State | None

    @classmethod
    def from_game(cls, game: Game) -> Self:
        held_back = spectator_state(game) if is_held_back(game) else None
        return cls(revision=game.revision, player=player_state(game), held_back=held_back)

    @property
    def public(self) -> State:
        return self.held_back or self.player


class RaceChanged(Schema):
    """It says no more than that. The room then reads the race for itself."""

    type: Literal["race_changed"] = "race_changed"


class LoginChanged(Schema):
    """A session or token of this viewer may have ended."""

    type: Literal["login_changed"] = "login_changed"
    viewer_key: str


Event: TypeAlias = Annotated[
    GameChanged | RaceChanged | LoginChanged | Next | Reaction, Field(discriminator="type")
]
