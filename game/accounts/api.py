"""API routes for following a player."""

from ninja import Router

from game.accounts.services import set_following
from game.core.schemas import Schema
from game.web.api import Request, answers

router = Router(tags=["players"])


class Following(Schema):
    following: bool


@router.post("players/{name}/follow", response=answers(Following, 404, 422, 429))
def follow(request: Request, name: str) -> Following:
    set_following(viewer=request.auth, name=name, following=True)
    return Following(following=True)


@router.post("players/{name}/unfollow", response=answers(Following, 404, 429))
def unfollow(request: Request, name: str) -> Following:
    set_following(viewer=request.auth, name=name, following=False)
    return Following(following=False)
