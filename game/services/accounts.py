"""Guests and what becomes of their games, and changes to an account."""

import secrets

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest

from game.models import Game, Player
from game.selectors.viewers import GUEST_SESSION_KEY, Viewer
from game.services import tables
from game.services.cleanup import GUEST_LIFETIME


def admit_guest(*, request: HttpRequest, viewer: Viewer) -> Viewer:
    """Someone who can own games: `viewer`, or a new guest if they are unknown."""
    if viewer.player_id is None:
        request.session.set_expiry(int(GUEST_LIFETIME.total_seconds()))
    if viewer.key:
        return viewer
    request.session[GUEST_SESSION_KEY] = guest = secrets.token_hex(16)
    return Viewer(guest=guest)


def claim_guest_games(*, request: HttpRequest, player: Player) -> None:
    """Moves the session's games into the account's history. They stay off the tables."""
    if guest := request.session.pop(GUEST_SESSION_KEY, None):
        request.session.set_expiry(None)
        games = Game.objects.filter(player=None, guest=guest)
        games.update(player=player, revision=F("revision") + 1)


@transaction.atomic
def set_barred(*, player: Player, barred: bool) -> None:
    """Takes an account off the tables, or puts it back. Its games stay as they are."""
    player.barred = barred
    player.save(update_fields=["barred"])
    tables.recount(player=player)


def set_listed(*, player: Player, listed: bool) -> None:
    player.listed = listed
    player.save(update_fields=["listed"])
