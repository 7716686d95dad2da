"""API routes for the live games, and for what TV shows when none is live."""

from typing import Annotated

from ninja import Query, Router
from pydantic import Field

from game.accounts.selectors import get_player
from game.core.schemas import Schema
from game.play.api import router as play_router
from game.play.selectors import get_game, listed_now
from game.races.selectors import public_race_ids
from game.runtime import limits
from game.watching.lobby import game_to_watch, live_games, lobby_rows
from game.watching.moments import best_moments
from game.watching.schemas import Filler, ListedGame, Moments
from game.watching.story import Story, story_of
from game.watching.tv import filler, replay
from game.web.api import Request, answers
from game.web.viewers import address_of

router = Router(tags=["watching"])


_Turn = Annotated[int, Query(ge=0, description="How many fillers you have been shown.")]


@router.get("tv/filler", response=answers(Filler, 400, 429))
def get_filler(request: Request, turn: _Turn = 0) -> Filler:
    limits.spend(limits.REPLAYS, address_of(request))
    return filler(turn=turn)


@router.get("tv/replay", response=answers(Filler, 400, 404, 429))
def get_tv_replay(request: Request, turn: _Turn = 0) -> Filler:
    """Like `tv/filler`, but never the advisor's game. 404 if there is no good game to replay."""
    limits.spend(limits.REPLAYS, address_of(request))
    return replay(turn=turn)


@router.get("tv/moments", response=answers(Moments, 429))
def get_moments(request: Request) -> Moments:
    """Up to eight short clips from the games of the last 24 hours, the most dramatic first."""
    limits.spend(limits.REPLAYS, address_of(request))
    return Moments(moments=best_moments())


class Games(Schema):
    games: list[ListedGame]


# Ninja serves all methods of one path from one router.
@play_router.get("games", response=answers(Games))
def list_games(request: Request) -> Games:
    """The games that are not over and had a move in the last five minutes, 200 at most."""
    return Games(games=lobby_rows(live_games(), request.auth))


@router.get("games/{game_id}/commentary", response=answers(Story, 404, 429))
def get_commentary(request: Request, game_id: str) -> Story:
    """The remarks so far, and the chances. The player gets them once the game has a result."""
    limits.spend(limits.REPLAYS, address_of(request))
    return story_of(get_game(game_id), request.auth)


class OnAir(Schema):
    game: str | None = Field(description="Null unless the lobby has one that you may see.")
    race: str | None = Field(description="The race of that game, while the lobby has it too.")
    locked: bool = Field(description="Whether they are in a daily game that you may not see.")


@router.get("players/{name}/game", response=answers(OnAir, 404))
def get_current_game(request: Request, name: str) -> OnAir:
    """The game in which a player has moved most recently, within the last five minutes."""
    game = game_to_watch(player := get_player(name), request.auth)
    is_locked = game is None and listed_now().filter(player=player).exists()
    race = game.race_id if game and game.race_id and game.race_id in public_race_ids() else None
    return OnAir(game=game.id if game else None, race=race, locked=is_locked)
