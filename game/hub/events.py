"""What is posted to a room, in this process or through the relay."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field

from game.core.schemas import Schema
from game.models import Game
from game.play.messages import Next, Reaction
from game.play.schemas import State
from game.play.visibility import is_result_withheld, player_state


class GameChanged(Schema):
    """A game at one revision, as its player sees it."""

    type: Literal["game_changed"] = "game_changed"
    revision: int
    player: State
    seen: int
    #: Whether it is in a running race, whose room alone says what spectators see.
    withheld: bool

    @classmethod
    def from_game(cls, game: Game) -> Self:
        state, withheld = player_state(game), is_result_withheld(game)
        return cls(revision=game.revision, player=state, seen=game.seen, withheld=withheld)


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
