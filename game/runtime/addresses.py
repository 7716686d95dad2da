"""How many sockets each address has open, on all processes together."""

import asyncio
import secrets
from collections import Counter

from django.conf import settings

from game.runtime import presence
from game.runtime.metrics import SOCKETS

#: A process tells the others only about addresses that have at least this many sockets on it.
_MIN_TO_SHARE = 10

_process = secrets.token_hex(8)
_here: Counter[str] = Counter()
_elsewhere: Counter[str] = Counter()

SOCKETS.set_function(_here.total)


def sockets_of(address: str) -> int:
    return _here[address] + _elsewhere[address]


def count(address: str, change: int) -> None:
    _here[address] += change
    if not _here[address]:
        del _here[address]


async def exchange() -> None:
    """Shares this process's counts and reads the others'. Call it once a second."""
    global _elsewhere
    if settings.REDIS_URL and settings.KINGSITE_RATE_LIMITS:
        busiest = {address: number for address, number in _here.items() if number >= _MIN_TO_SHARE}
        _elsewhere = await asyncio.to_thread(presence.exchange, _process, busiest, "addresses")
