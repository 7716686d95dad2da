"""Studying a deal, or a game whose seed is shown."""

from django.http import HttpResponse
from ninja import Body, Query, Router, Status
from pydantic import Field

from game.analysis import services as analysis
from game.analysis.schemas import Analysis, AtVersion, Solution, WayBack
from game.analysis.services import deal_is_winnable
from game.core.schemas import Schema
from game.engine import deal
from game.play.schemas import State
from game.play.starting import checked_seed
from game.play.visibility import player_state
from game.web.api import Request, answers
from game.web.viewers import rate_limited_player

router = Router(tags=["analysis"])


class From(Schema):
    version: int = Field(0, ge=0)


def _encoded(answer: Schema) -> HttpResponse:
    """Ninja would check and copy a long answer once more, while moves wait for the interpreter."""
    return HttpResponse(answer.model_dump_json(), content_type="application/json")


@router.get("games/{game_id}/analysis", response=answers(Analysis, 404, 429))
def get_analysis(request: Request, game_id: str) -> HttpResponse:
    """Each move up to the result, judged by what could be seen; and apart from that, hindsight."""
    return _encoded(analysis.analyse_game(game_id=game_id))


@router.get("games/{game_id}/solution", response=answers(Solution, 400, 404, 429))
def get_solution(request: Request, game_id: str, start: Query[From]) -> HttpResponse:
    """Moves that win from one version of a game with a result, knowing the stock."""
    return _encoded(analysis.solve_game(game_id=game_id, version=start.version))


@router.get("games/{game_id}/way-back", response=answers(WayBack, 404, 429))
def get_way_back(request: Request, game_id: str) -> WayBack:
    """For the player of a relaxed game: how far back it could last be won."""
    return analysis.find_way_back(viewer=request.auth, game_id=game_id)


@router.post("games/{game_id}/practice", response=answers(State, 400, 404, 422, 429, also=(201,)))
def start_practice(request: Request, game_id: str, start: Body[AtVersion]) -> Status[State]:
    """Starts an unranked game of the viewer's own at one version of a game with a result."""
    with rate_limited_player(request, request.auth) as owner:
        game, is_new = analysis.start_practice(viewer=owner, game_id=game_id, version=start.version)
    return Status(201 if is_new else 200, player_state(game))


class Deal(Schema):
    seed: str
    cards: tuple[str, ...]
    winnable: bool = Field(description="Whether someone who knows the stock can win it.")


@router.get("deals/{seed}", response=answers(Deal, 400, 404, 429))
def get_deal(request: Request, seed: str) -> Deal:
    seed = checked_seed(seed)
    return Deal(seed=seed, cards=deal(seed), winnable=deal_is_winnable(seed=seed))
