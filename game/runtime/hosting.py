"""The address at which the site is served, and advice for a host who has set it up wrongly."""

import logging
import socket
from contextlib import suppress
from functools import cache
from ipaddress import ip_address, ip_network

import psutil
from django.conf import settings

logger = logging.getLogger(__name__)

UNKNOWN_HOST = "A request named an unknown host. Set KINGSITE_URL to the site's public address."
WRONG_ORIGIN = (
    "A page at another address has sent a form or opened a socket. If that was this site's own, "
    "set KINGSITE_URL to just that address, with its scheme and port."
)
NO_PROTO = "KINGSITE_URL has https, so the proxy must set the header X-Forwarded-Proto to https."
NO_UPGRADE = (
    "The proxy does not pass WebSockets. It must hand on the headers Upgrade and Connection."
)
DEBUGGING = (
    "With KINGSITE_DEBUG=on, an error page shows the settings, so the site answers only the "
    "machine that it runs on."
)
UNTRUSTED = (
    "Requests come through a proxy that is not trusted, so all visitors share its rate limits. "
    "Name its address in KINGSITE_TRUSTED_PROXIES."
)
#: Wi-Fi routers mostly use this network. VPNs and containers mostly use the other private ones.
_HOME_NETWORK = ip_network("192.168.0.0/16")
_FILE = "address"
_DEFAULT = "http://127.0.0.1:8000"


@cache
def warn_once(advice: str) -> None:
    """Any visitor can cause these warnings, so a process logs each of them only once."""
    logger.warning(advice)


def site_origin() -> str:
    """`KINGSITE_URL`, or else where the site was last served, as in "http://192.168.1.5:8080"."""
    if given := settings.KINGSITE_URL or settings.KINGSITE_PUBLISHED_AT:
        return str(given)
    return served_at()


def served_at() -> str:
    """The address that the server listens on. In a container, others may not reach it."""
    with suppress(FileNotFoundError):
        return str((settings.KINGSITE_DATA / _FILE).read_text()) or _DEFAULT
    return _DEFAULT


def record_origin(origin: str) -> None:
    """The server stores its address, so that commands in other processes know it too."""
    (settings.KINGSITE_DATA / _FILE).write_text(origin)


def own_addresses(family: socket.AddressFamily) -> list[str]:
    """Those by which other devices may reach this machine, the likeliest first."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = (
        ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == family and name not in down
    )
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    return [str(each) for each in sorted(usable, key=lambda each: each not in _HOME_NETWORK)]
