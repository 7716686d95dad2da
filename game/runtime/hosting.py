"""Advice for a host whose proxy and settings do not fit each other."""

import logging
from functools import cache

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


@cache
def warn_once(advice: str) -> None:
    """Any visitor can cause these warnings, so a process logs each of them only once."""
    logger.warning(advice)
