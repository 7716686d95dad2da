"""The cards that a seed names."""

from ninja import Router
from pydantic import Field

from game.analysis.services import deal_is_winnable
from game.core.schemas import Schema
from game.engine import deal
from game.play.starting import checked_seed
from game.web.api import Request, answers

router = Router(tags=["deals"])


class Deal(Schema):
    seed: str
    cards: tuple[str, ...]
    winnable: bool = Field(description="Whether someone who knows the stock can win it.")


@router.get("deals/{seed}", response=answers(Deal, 400, 404, 429))
def get_deal(request: Request, seed: str) -> Deal:
    seed = checked_seed(seed)
    return Deal(seed=seed, cards=deal(seed), winnable=deal_is_winnable(seed=seed))
