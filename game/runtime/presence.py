"""Counts of sockets on all processes together. The counts of a killed process expire."""

import asyncio
import json
import secrets
from collections import Counter

from django.conf import settings
from redis import Redis

from game.runtime import redis
from game.runtime.metrics import SOCKETS

_LIFETIME = 5
#: A process tells the others only about addresses that have at least this many sockets on it.
_MIN_TO_SHARE = 10
_process = secrets.token_hex(8)
_here: Counter[str] = Counter()
_elsewhere: Counter[str] = Counter()

SOCKETS.set_function(_here.total)


def exchange(process: str, counts: dict[str, int], of: str = "watchers") -> Counter[str]:
    """Stores this process's `counts`, and returns those of all others added up."""
    key = redis.key(f"presence:{of}")

    def swap(redis: Redis) -> Counter[str]:
        reads = redis.pipeline(transaction=False)
        reads.time()
        reads.hgetall(key)
        (now, _), records = reads.execute()
        others: Counter[str] = Counter()
        writes = redis.pipeline(transaction=False)
        for name, record in records.items():
            expires, theirs = json.loads(record)
            if expires < now:
                writes.hdel(key, name)
            elif name.decode() != process:
                others.update(theirs)
        writes.hset(key, process, json.dumps([now + _LIFETIME, counts]))
        writes.expire(key, _LIFETIME)
        writes.execute()
        return others

    return redis.attempt(swap) or Counter()


def sockets_of(address: str) -> int:
    return _here[address] + _elsewhere[address]


def count_socket(address: str, change: int) -> None:
    _here[address] += change
    if not _here[address]:
        del _here[address]


async def share_addresses() -> None:
    """Shares this process's counts and reads the others'. Call it once a second."""
    global _elsewhere
    if settings.REDIS_URL and settings.KINGSITE_RATE_LIMITS:
        busiest = {address: number for address, number in _here.items() if number >= _MIN_TO_SHARE}
        _elsewhere = await asyncio.to_thread(exchange, _process, busiest, "addresses")
