"""What TV shows between live games. `/ws/lobby/` names the live one."""

from ninja import Query, Router
from pydantic import Field

from game.core.schemas import Schema
from game.play.schemas import Filler
from game.runtime import limits
from game.watching.filler import filler
from game.web.api import Request, answers
from game.web.viewers import address_of

router = Router(tags=["watching"])


class Turn(Schema):
    turn: int = Field(0, ge=0, description="How many of these the viewer has seen.")


@router.get("tv/filler", response=answers(Filler, 400, 429))
def get_filler(request: Request, query: Query[Turn]) -> Filler:
    limits.spend(limits.REPLAYS, address_of(request))
    return filler(turn=query.turn)
