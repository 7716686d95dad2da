"""Starting, playing and reading games."""

from typing import Annotated

from ninja import Body, Router, Status
from pydantic import Field, RootModel, StrictBool

from game.core.schemas import Schema
from game.play.actions import act
from game.play.audience import set_audience
from game.play.schemas import AnyAction, NewGame, State
from game.play.selectors import get_game
from game.play.starting import start_for
from game.play.visibility import player_state, replay_for, state_for
from game.runtime import limits, metrics
from game.web.api import Request, answers
from game.web.viewers import address_of

router = Router(tags=["games"])


class Action(RootModel[Annotated[AnyAction, Field(discriminator="type")]]):
    pass


class AudienceSwitch(Schema):
    audience: StrictBool


class Replay(Schema):
    states: list[State]


@router.post("games", response=answers(State, 400, 429, also=(201,)))
def start_game(request: Request, body: Body[NewGame] = NewGame()) -> Status[State]:  # noqa: B008
    """201 with a new game, or 200 with the viewer's untouched one of the same kind and seed."""
    game, is_new = start_for(request, request.auth, body)
    return Status(201 if is_new else 200, player_state(game))


@router.get("games/{game_id}", response=answers(State, 404))
def get_state(request: Request, game_id: str) -> State:
    return state_for(get_game(game_id), request.auth)


@router.post("games/{game_id}/actions", response=answers(State, 400, 404, 409, 422, 429))
def send_action(request: Request, game_id: str, action: Body[Action]) -> State:
    """The state after the action, which is also pushed to the game's sockets."""
    with metrics.action("api"):
        return player_state(act(viewer=request.auth, game_id=game_id, action=action.root))


@router.post("games/{game_id}/audience", response=answers(State, 400, 404, 422, 429))
def switch_audience(request: Request, game_id: str, body: Body[AudienceSwitch]) -> State:
    """Lists your relaxed game in the lobby, on TV and for your followers, or takes it off."""
    set_audience(viewer=request.auth, game=(game := get_game(game_id)), invited=body.audience)
    return player_state(game)


@router.get("games/{game_id}/replay", response=answers(Replay, 404, 429))
def get_replay(request: Request, game_id: str) -> Replay:
    """Every version so far."""
    limits.spend(limits.REPLAYS, address_of(request))
    return Replay(states=replay_for(get_game(game_id), request.auth))
