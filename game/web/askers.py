"""Turning a request into someone who may start a game."""

from typing import cast

from django.http import HttpRequest

from game.models import Game, Player, Race
from game.schemas import NewRace
from game.selectors.viewers import Viewer
from game.services import limits
from game.services.accounts import admit_guest
from game.services.games import start_game
from game.services.races.entering import make_race
from game.services.races.starting import race_the_advisor


def account_of(request: HttpRequest) -> Player:
    """For views behind `login_required`."""
    return cast(Player, request.user)


def address_of(request: HttpRequest) -> str:
    return limits.network_of(request.META.get("REMOTE_ADDR", ""))


def limit_key(request: HttpRequest, viewer: Viewer) -> str:
    """Whose allowance a request is taken from."""
    return viewer.key or address_of(request)


def start_for(
    request: HttpRequest, viewer: Viewer, *, kind: str | None, seed: str | None
) -> tuple[Game, bool]:
    limits.spend(limits.NEW_GAMES, limit_key(request, viewer))
    limits.spend(limits.NEW_GAMES_PER_ADDRESS, address_of(request))
    if not viewer.key:
        limits.spend(limits.NEW_GUESTS, address_of(request))
    return start_game(viewer=admit_guest(request=request, viewer=viewer), kind=kind, seed=seed)


def race_for(request: HttpRequest, viewer: Viewer, wish: NewRace) -> tuple[Race, bool]:
    limits.spend(limits.NEW_GAMES, limit_key(request, viewer))
    if wish.advisor:
        return race_the_advisor(viewer=viewer, strength=wish.advisor)
    return make_race(viewer=viewer, listed=wish.listed)
