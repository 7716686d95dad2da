"""What a request says of its sender, and turning a stranger into a guest."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from django.conf import settings
from django.http import HttpRequest

from game.core.viewers import GUEST_LIFETIME, GUEST_SESSION_KEY, Viewer
from game.models import Player
from game.runtime import limits
from game.runtime.hosting import site_origin


def account_of(request: HttpRequest) -> Player:
    """For views behind `login_required`."""
    return cast(Player, request.user)


def origin_of(request: HttpRequest) -> str:
    """The site's address, for a link that leaves it. A stranger's Host header cannot change it."""
    if settings.KINGSITE_PUBLISHED_AT and not settings.KINGSITE_URL:
        # A container does not know its host's address on the network, but an admin's browser does.
        return request.build_absolute_uri("/")[:-1] if request.user.is_staff else site_origin()
    # These two name the server's own end of the connection.
    host, port = request.META["SERVER_NAME"].removeprefix("::ffff:"), request.META["SERVER_PORT"]
    known = site_origin()
    # The server may know an address that also works on other devices.
    if settings.KINGSITE_URL or (host in ("127.0.0.1", "::1") and known.endswith(f":{port}")):
        return known
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def address_of(request: HttpRequest) -> str:
    return limits.network_of(request.META.get("REMOTE_ADDR", ""))


def limit_key(request: HttpRequest, viewer: Viewer) -> str:
    """Whose rate limit a request counts against."""
    return viewer.key or limits.SharedAddress(address_of(request))


@contextmanager
def rate_limited_player(request: HttpRequest, viewer: Viewer) -> Iterator[Viewer]:
    """Counts a new game against the rate limits, and gives the viewer who will own it."""
    count_new_game(request, viewer)
    with ensure_guest(request, viewer) as owner:
        yield owner


def count_new_game(request: HttpRequest, viewer: Viewer) -> None:
    limits.spend(limits.NEW_GAMES, limit_key(request, viewer))
    limits.spend(limits.NEW_GAMES_PER_ADDRESS, address_of(request))


@contextmanager
def ensure_guest(request: HttpRequest, viewer: Viewer, *, plays: bool = True) -> Iterator[Viewer]:
    """Makes a stranger a guest. No session is stored if the block raises a refusal."""
    if not viewer.key:
        limits.spend(limits.NEW_GUESTS, address_of(request))
        viewer = Viewer(guest=secrets.token_hex(16))
    yield viewer
    if viewer.guest and (plays or GUEST_SESSION_KEY not in request.session):
        request.session[GUEST_SESSION_KEY] = viewer.guest
        # Until they play, the session ends with their visit.
        request.session.set_expiry(int(GUEST_LIFETIME.total_seconds()) if plays else 0)
