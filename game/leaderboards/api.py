"""API routes for the overall leaderboards, each deal's leaderboard, and one result's rank."""

from ninja import Query, Router
from pydantic import Field

from game.analysis.selectors import get_unsealed_game
from game.core.schemas import Schema
from game.leaderboards import schemas, selectors
from game.leaderboards.skill import skill_progress
from game.play.selectors import get_game
from game.play.starting import checked_seed
from game.play.visibility import require_access
from game.web.api import Request, answers
from game.web.queries import Paging

router = Router(tags=["leaderboards"])


class GameStanding(Schema):
    rank: int | None
    url: str | None = Field(description="The page of the leaderboard that the rank is on.")


@router.get("leaderboard", response=answers(schemas.StandingLeaderboard, 400, 404))
def get_leaderboard(request: Request, choice: Query[schemas.Choice]) -> schemas.StandingLeaderboard:
    return selectors.leaderboard(request.auth, choice)


@router.get("skill", response=answers(schemas.SkillLeaderboard, 400, 404))
def get_skill(request: Request, paging: Query[Paging]) -> schemas.SkillLeaderboard:
    """Accounts by the accuracy of their latest games."""
    return selectors.skill_leaderboard(request.auth, paging)


@router.get("games/{game_id}/skill", response=answers(schemas.Progress, 404))
def get_progress(request: Request, game_id: str) -> schemas.Progress:
    """How a game changed its player's skill. The game's seed must have been revealed."""
    return skill_progress(get_unsealed_game(game_id))


@router.get("deals/{seed}/leaderboard", response=answers(schemas.ResultLeaderboard, 400, 404))
def get_deal_leaderboard(
    request: Request, seed: str, paging: Query[Paging]
) -> schemas.ResultLeaderboard:
    return selectors.deal_leaderboard(request.auth, checked_seed(seed), paging)


@router.get("games/{game_id}/standing", response=answers(GameStanding, 404))
def get_standing(request: Request, game_id: str) -> GameStanding:
    """A result's rank on its day's or chosen deal's leaderboard, or else its player's overall."""
    game = get_game(game_id)
    require_access(game, request.auth)
    rank = selectors.rank_of(game)
    url = game.mode.leaderboard_url(game, **({"bots": "1"} if game.bot else {})) if rank else None
    return GameStanding(rank=rank, url=url)
