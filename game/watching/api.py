"""The live games, and what TV shows between them. `/ws/lobby/` names the one that is on TV."""

from ninja import Query, Router
from pydantic import Field

from game.accounts.selectors import get_player
from game.core.schemas import Schema
from game.play.api import router as play_router
from game.runtime import limits
from game.watching.lobby import game_to_watch, is_playing, live_games, lobby_rows
from game.watching.schemas import Filler, ListedGame
from game.watching.tv import filler
from game.web.api import Request, answers
from game.web.viewers import address_of

router = Router(tags=["watching"])


class Turn(Schema):
    turn: int = Field(0, ge=0, description="How many of these the viewer has seen.")


@router.get("tv/filler", response=answers(Filler, 400, 429))
def get_filler(request: Request, query: Query[Turn]) -> Filler:
    limits.spend(limits.REPLAYS, address_of(request))
    return filler(turn=query.turn)


class Games(Schema):
    games: list[ListedGame]


# Ninja serves all methods of one path from one router.
@play_router.get("games", response=answers(Games))
def list_games(request: Request) -> Games:
    """The games that can go on and had a move within five minutes, 200 at most."""
    return Games(games=lobby_rows(live_games(), request.auth))


class OnAir(Schema):
    game: str | None = Field(description="Null unless the lobby has one that the asker may see.")
    locked: bool = Field(description="Whether they are in a daily game that the asker may not see.")


@router.get("players/{name}/game", response=answers(OnAir, 404))
def get_current_game(request: Request, name: str) -> OnAir:
    """The game in which a player has moved last, within five minutes."""
    game = game_to_watch(player := get_player(name), request.auth)
    return OnAir(game=game.id if game else None, locked=game is None and is_playing(player))
