"""Deleting an account."""

from django.db import transaction
from django.db.models import F

from game.models import Player
from game.selectors.viewers import Viewer
from game.services.locks import lock_players
from game.services.races.entering import leave_all


def delete_account(*, player: Player) -> None:
    """Its games go too, except those of races: they stay for the rivals, without a name."""
    # Before the account is locked: a race's lock comes first.
    leave_all(viewer=Viewer(player.pk))
    with transaction.atomic():
        lock_players([player.pk])
        # Or a move could add an action to a game whose actions have just been deleted.
        list(player.games.select_for_update().order_by("pk").values_list("pk"))
        raced = player.games.filter(race__isnull=False)
        raced.update(player=None, ranked=False, revision=F("revision") + 1)
        player.delete()
