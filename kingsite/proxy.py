"""Finds the client's address behind trusted proxies, for HTTP requests and sockets alike.

Daphne's own option believes whatever the client writes into the header, so anyone could escape the
rate limits (`test_proxy.py`).
"""

from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from django.conf import settings


def with_real_client(scope: dict[str, Any]) -> dict[str, Any]:
    """Reads `X-Forwarded-For` from the right, as far as trusted proxies have written it."""
    if not (proxies := settings.KINGSITE_TRUSTED_PROXIES) or not scope.get("client"):
        return scope
    forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    client = _parsed(scope["client"][0])
    for hop in reversed(forwarded.decode("latin1").split(",")):
        is_trusted = client and any(client in network for network in proxies)
        if not (is_trusted and (before := _parsed(hop))):
            break
        client = before
        scope["client"] = [str(client), 0]
    return scope


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip().partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
