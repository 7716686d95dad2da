"""The address at which the phones in a room can reach the site, or why there is none."""

import socket
from dataclasses import dataclass
from enum import StrEnum
from ipaddress import ip_address
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest

from game.runtime.hosting import own_addresses
from game.web.viewers import origin_of

_ROOM_NAMES = (".local", ".lan", ".home.arpa", ".fritz.box")


class Obstacle(StrEnum):
    LOOPBACK_ONLY = "loopback_only"
    NO_NETWORK = "no_network"
    CONTAINER = "container"
    LOCAL_URL = "local_url"


@dataclass(frozen=True)
class Reach:
    """It has either an origin or an obstacle."""

    origin: str = ""
    obstacle: Obstacle | None = None
    #: This computer's other addresses, in case the phones are on another of its networks.
    others: tuple[str, ...] = ()

    @property
    def needs_same_network(self) -> bool:
        host = urlsplit(self.origin).hostname or ""
        try:
            return not ip_address(host).is_global
        except ValueError:
            return host.endswith(_ROOM_NAMES)


def reach_of(request: HttpRequest, preferred: str = "") -> Reach:
    """`preferred` is used only if it is one of this computer's addresses."""
    if settings.KINGSITE_URL:
        return _first_usable([settings.KINGSITE_URL], Obstacle.LOCAL_URL)
    if settings.KINGSITE_PUBLISHED_AT:
        # The Host header can be trusted here, because only its sender sees the page.
        opened_at = request.build_absolute_uri("/").removesuffix("/")
        return _first_usable([settings.KINGSITE_PUBLISHED_AT, opened_at], Obstacle.CONTAINER)
    if not _is_local(request.META["SERVER_NAME"].removeprefix("::ffff:")):
        return Reach(origin_of(request))
    # The address that was stored at the start will not do: a laptop changes its network.
    port = int(request.META["SERVER_PORT"])
    if not _listens_everywhere(port):
        return Reach(obstacle=Obstacle.LOOPBACK_ONLY)
    addresses = sorted(own_addresses(socket.AF_INET), key=lambda address: address != preferred)
    if not addresses:
        return Reach(obstacle=Obstacle.NO_NETWORK)
    return Reach(f"http://{addresses[0]}:{port}", others=tuple(addresses[1:]))


def _first_usable(origins: list[str], otherwise: Obstacle) -> Reach:
    usable = [origin for origin in origins if not _is_local(urlsplit(origin).hostname or "")]
    return Reach(usable[0]) if usable else Reach(obstacle=otherwise)


def _is_local(host: str) -> bool:
    """Whether this name would lead a phone to itself."""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.removesuffix(".").rpartition(".")[2] == "localhost"


def _listens_everywhere(port: int) -> bool:
    return any(
        each.status == psutil.CONN_LISTEN and each.laddr in (("0.0.0.0", port), ("::", port))
        for each in psutil.Process().net_connections("tcp")
    )
