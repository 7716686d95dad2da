"""API routes for studying a deal, or a game whose seed has been revealed."""

from typing import Annotated

from django.http import HttpResponse
from ninja import Body, Query, Router, Status
from pydantic import Field

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.analysis import services
from game.analysis.schemas import Analysis, AtVersion, Solution, WayBack
from game.core.schemas import Schema
from game.engine import deal
from game.play.schemas import State
from game.play.starting import checked_seed
from game.play.visibility import player_state
from game.web.api import Request, answers
from game.web.viewers import rate_limited_player

router = Router(tags=["analysis"])


_Version = Annotated[int, Query(ge=0)]


class Deal(Schema):
    seed: str
    cards: tuple[str, ...]
    winnable: bool = Field(description="Whether someone who knows the stock can win it.")


@router.get("games/{game_id}/analysis", response=answers(Analysis, 404, 429))
def get_analysis(request: Request, game_id: str) -> HttpResponse:
    """Judges each move up to the result by the cards that were visible, and adds hindsight."""
    return _encoded(services.analyse_game(viewer=request.auth, game_id=game_id))


@router.get("games/{game_id}/solution", response=answers(Solution, 400, 404, 429))
def get_solution(request: Request, game_id: str, version: _Version = 0) -> HttpResponse:
    """Moves that win from one version of a finished game, for someone who knows the stock."""
    return _encoded(services.solve_game(game_id=game_id, version=version))


@router.get("games/{game_id}/way-back", response=answers(WayBack, 404, 429))
def get_way_back(request: Request, game_id: str) -> WayBack:
    """For the player of a relaxed game: how many undos lead to a position that can be won."""
    return services.find_way_back(viewer=request.auth, game_id=game_id)


@router.post("games/{game_id}/practice", response=answers(State, 400, 404, 422, 429, also=(201,)))
def start_practice(request: Request, game_id: str, start: Body[AtVersion]) -> Status[State]:
    """Starts an unranked game of your own from one version of a finished game."""
    with rate_limited_player(request, request.auth) as owner:
        game, is_new = services.start_practice(viewer=owner, game_id=game_id, version=start.version)
    return Status(201 if is_new else 200, player_state(game))


@router.get("deals/{seed}", response=answers(Deal, 400, 404, 429))
def get_deal(request: Request, seed: str) -> Deal:
    seed = checked_seed(seed)
    return Deal(
        seed=seed, cards=deal(seed), winnable=ask(Priority.STUDY, jobs.deal_is_winnable, seed)
    )


def _encoded(answer: Schema) -> HttpResponse:
    """Skips Ninja's second validation of a long response, which would hold up moves."""
    return HttpResponse(answer.model_dump_json(), content_type="application/json")
