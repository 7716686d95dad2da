"""Whose games may be shown outside their own page. Pictures and frames follow the same rule."""

from django.conf import settings
from django.utils.translation import gettext as _

from game.models import Player
from game.refusals import Code, Refusal


def is_shown_elsewhere(player: Player | None) -> bool:
    """A guest has no `player`."""
    return not settings.KINGSITE_PRIVATE and (player is None or player.is_on_show)


def require_public_site() -> None:
    if settings.KINGSITE_PRIVATE:
        message = _("This site is private, so its games are not shown on other sites.")
        raise Refusal(Code.FORBIDDEN, message)


def require_shown_elsewhere(player: Player | None) -> None:
    require_public_site()
    if not is_shown_elsewhere(player):
        raise Refusal(Code.FORBIDDEN, _("This player’s games are not shown on other sites."))
