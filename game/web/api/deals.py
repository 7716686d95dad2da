"""The cards that a seed names."""

from ninja import Router

from game.engine import deal
from game.schemas import Schema
from game.services.games import checked_seed
from game.web.api.base import Request, answers

router = Router(tags=["deals"])


class Deal(Schema):
    seed: str
    cards: tuple[str, ...]


@router.get("deals/{seed}", response=answers(Deal, 400, 404))
def get_deal(request: Request, seed: str) -> Deal:
    seed = checked_seed(seed)
    return Deal(seed=seed, cards=deal(seed))
