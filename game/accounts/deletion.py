"""Deleting an account."""

from django.db.models import Q

from game.clubs import past
from game.clubs import services as clubs
from game.core.locks import lock_games, lock_players, locking
from game.core.viewers import Viewer
from game.models import Player
from game.models.revisions import revise
from game.moderation.log import remove_name_from_log
from game.races import entering
from game.races.selectors import calling_race
from game.runtime.conflicts import after_conflicts


def delete_account(*, player: Player) -> None:
    """Its games go too, except those of races: they stay for the rivals, without a name."""
    while not after_conflicts(lambda: _leave_and_delete(Viewer(player.pk))):
        pass


def _leave_and_delete(viewer: Viewer) -> bool:
    """False if the account has joined a club or a race in between, and has to leave that too."""
    # Before the account is locked: a club's lock and a race's come first.
    entering.leave_all(viewer=viewer)
    clubs.leave_all(viewer=viewer)
    with locking():
        for player in lock_players([viewer.player_id]).values():
            if player.memberships.exists() or calling_race(viewer):
                return False
            _delete(player)
    return True


def _delete(player: Player) -> None:
    # Or a move could add an action to a game whose actions have just been deleted.
    lock_games(Q(player=player))
    past.keep_places_without_a_name(player_id=player.pk)
    kept = player.games.filter(race__isnull=False)
    revise(kept, player=None, ranked=False)
    remove_name_from_log(player=player)
    player.delete()
