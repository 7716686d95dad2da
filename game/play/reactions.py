"""Spectators' reactions. They are passed on, and never stored."""

from django.utils.translation import gettext as _

from game.core.viewers import Viewer
from game.play.room import announce
from game.play.schemas import Reaction
from game.play.selectors import get_game
from game.play.visibility import could_signal
from game.refusals import Code, Refusal
from game.runtime import limits

_OF_A_SPECTATOR = limits.Limit("reactions", per_second=0.5, burst=4)
_AT_A_GAME = limits.Limit("reactions-at", per_second=4, burst=12)


def react(*, viewer: Viewer, address: str, game_id: str, reaction: Reaction) -> None:
    """The caller has checked that `viewer` may see the game. Strangers are limited by `address`."""
    limits.spend(_OF_A_SPECTATOR, viewer.key or address)
    game = get_game(game_id)
    if viewer.plays(game):
        raise Refusal(Code.FORBIDDEN, _("Only spectators can react."))
    if could_signal(game):
        message = _("A reaction could give the cards away, so reactions open after the result.")
        raise Refusal(Code.FORBIDDEN, message)
    limits.spend(_AT_A_GAME, game_id)
    announce(game_id, reaction)
