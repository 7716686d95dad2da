"""Inviting an audience to a game whose kind is not listed."""

from django.utils import timezone
from django.utils.translation import gettext as _

from game.core.viewers import Viewer
from game.models import Game
from game.models.revisions import revise
from game.play.room import announce, publish
from game.play.schemas import Next
from game.play.selectors import LIVE_FOR, is_listed, latest_game_ids
from game.refusals import Code, Refusal


def set_audience(*, viewer: Viewer, game: Game, invited: bool) -> None:
    """Lists this one game, or takes it off the lists. `game` is brought up to date."""
    if not viewer.plays(game):
        raise Refusal(Code.FORBIDDEN, _("Only its player can invite an audience to this game."))
    if not game.mode.can_invite:
        raise cannot_invite(Code.ILLEGAL)
    if game.audience == invited:
        return
    revise(Game.objects.filter(pk=game.pk), audience=invited)
    game.refresh_from_db()
    publish(game)
    is_recent = timezone.now() - (game.moved_at or game.created_at) < LIVE_FOR
    if is_recent and not game.outcome:
        tell_spectators(viewer=viewer, game=game)


def cannot_invite(code: Code) -> Refusal:
    return Refusal(code, _("Only a relaxed game has a switch for an audience."))


def tell_spectators(*, viewer: Viewer, game: Game) -> None:
    """Tells those who watch the viewer's other games that play goes on in this one."""
    if is_listed(game):
        for game_id in latest_game_ids(viewer, besides=game):
            announce(game_id, Next(game=game.id))
