"""The name under which a browser keeps an account's games."""

from hashlib import sha256

from django.utils.translation import gettext as _

from game.core.viewers import Viewer
from game.models import Player
from game.refusals import Code, Refusal


def owner_key(player: Player) -> str:
    """It outlasts a new name, a new secret key and a restored backup.

    The time of joining tells two accounts apart if a restore has given them the same id.
    """
    account = f"{player.pk} {player.date_joined.timestamp():.6f}"
    return sha256(account.encode()).hexdigest()[:16]


def check_owner(key: str | None, viewer: Viewer) -> None:
    """Refuses another account's games. A guest's, which have no key, are taken from anyone."""
    if key is not None and key not in map(
        owner_key, Player.objects.filter(pk=viewer.player_id or 0)
    ):
        message = _("These games belong to another account. Log in to it to save them.")
        raise Refusal(Code.FORBIDDEN, message)
