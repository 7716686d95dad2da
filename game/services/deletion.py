"""Deleting an account."""

from django.db.models import Q

from game import modes
from game.models import Player
from game.models.revisions import revise
from game.selectors.players import measures_on
from game.selectors.viewers import Viewer
from game.services import clubs
from game.services.locks import lock_games, lock_players, locking
from game.services.races import entering


def delete_account(*, player: Player) -> None:
    """Its games go too, except those of races: they stay for the rivals, without a name."""
    # Before the account is locked: a race's lock and a club's come first.
    entering.leave_all(viewer=Viewer(player.pk))
    clubs.leave_all(viewer=Viewer(player.pk))
    with locking():
        lock_players([player.pk])
        # Or a move could add an action to a game whose actions have just been deleted.
        lock_games(Q(player=player))
        kept = player.games.filter(kind__in=modes.kinds(lambda mode: mode.outlives_account))
        revise(kept, player=None, ranked=False)
        measures_on(player).update(object_repr="deleted account", change_message="")
        player.delete()
