"""Guests and what becomes of their games, and changes to an account."""

import secrets

from django.db.models import Q
from django.http import HttpRequest

from game.clubs import past
from game.core.cleanup import GUEST_LIFETIME
from game.core.locks import lock_games, lock_players, locking
from game.core.viewers import GUEST_SESSION_KEY, Viewer
from game.leaderboards import services as leaderboards
from game.models import Game, Player
from game.models.revisions import revise
from game.puzzles.services import claim_attempts


def new_guest() -> Viewer:
    return Viewer(guest=secrets.token_hex(16))


def keep_guest(*, request: HttpRequest, viewer: Viewer, plays: bool) -> None:
    """Lets the session own the guest's games. Until they play, it ends with their visit."""
    if plays or GUEST_SESSION_KEY not in request.session:
        request.session[GUEST_SESSION_KEY] = viewer.guest
        request.session.set_expiry(int(GUEST_LIFETIME.total_seconds()) if plays else 0)


def claim_guest_games(*, request: HttpRequest, player: Player) -> None:
    """Moves the session's games and puzzles to the account. They stay off the leaderboards."""
    if guest := request.session.pop(GUEST_SESSION_KEY, None):
        revise(Game.objects.filter(player=None, guest=guest), player=player)
        claim_attempts(guest=guest, player=player)


@locking()
def set_barred(*, player: Player, barred: bool) -> None:
    """Takes an account off the leaderboards, or puts it back. Its games stay as they are."""
    # A move waits for its game's lock. So each result is either committed before the recount or
    # written after it, and no new game starts in between.
    lock_players([player.pk])
    lock_games(Q(player=player, outcome=""))
    if barred:
        past.keep_places(player_id=player.pk)
    player.barred = barred
    player.save(update_fields=["barred"])
    leaderboards.recount(player=player)


def set_listed(*, player: Player, listed: bool) -> None:
    player.listed = listed
    player.save(update_fields=["listed"])
