"""The name under which a browser keeps an account's games."""

from hashlib import sha256

from game.models import Player


def owner_key(player: Player) -> str:
    """It outlasts a new name, a new secret key and a restored backup.

    The time of joining tells two accounts apart if a restore has given them the same id.
    """
    account = f"{player.pk} {player.date_joined.timestamp():.6f}"
    return sha256(account.encode()).hexdigest()[:16]
