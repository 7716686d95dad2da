"""Deleting an account."""

from django.db import transaction
from django.db.models import F

from game.models import Player
from game.selectors.viewers import Viewer
from game.services.games import lock_player
from game.services.races.entering import leave_all


def delete_account(*, player: Player) -> None:
    """Its games go too, except those of races: they stay for the rivals, without a name."""
    viewer = Viewer(player.pk)
    # Before the account is locked: races take their locks in the order race, players, games.
    leave_all(viewer=viewer)
    with transaction.atomic():
        lock_player(viewer)
        raced = player.games.filter(race__isnull=False)
        raced.update(player=None, ranked=False, revision=F("revision") + 1)
        player.delete()
