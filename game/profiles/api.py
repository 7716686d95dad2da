"""The API route for what a result changed."""

from django.utils.translation import gettext as _
from ninja import Router

from game.play.selectors import get_game
from game.profiles.changes import Changes, changes_by
from game.refusals import Code, Refusal
from game.web.api import Request, answers

router = Router(tags=["leaderboards"])


@router.get("games/{game_id}/changes", response=answers(Changes, 404))
def get_changes(request: Request, game_id: str) -> Changes:
    """What the result of your own game brought you: a trophy, a tier, a best or a streak."""
    if not request.auth.plays(game := get_game(game_id)):
        raise Refusal(Code.FORBIDDEN, _("Only its player is told what a game changed."))
    return changes_by(game, request.auth)
