"""Rate limits, as PyrateLimiter's token buckets: in Redis, or in this process while it is away."""

import threading
import time
from dataclasses import dataclass
from functools import cached_property, lru_cache
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from django.conf import settings
from pyrate_limiter import InMemoryStateStore, Rate, RedisStateStore, StateStore, TokenBucket

from game.refusals import too_fast
from game.runtime import presence, redis
from game.runtime.request_queue import end_turn_early


@dataclass(frozen=True)
class Limit:
    name: str
    per_second: float
    burst: int

    @cached_property
    def rates(self) -> list[Rate]:
        return [Rate(1, round(1000 / self.per_second), self.burst)]


ACTIONS = Limit("actions", per_second=20, burst=200)
NEW_GAMES = Limit("new-games", per_second=1, burst=120)
NEW_GROUPS = Limit("new-groups", per_second=1 / 60, burst=40)
# The limits per address leave room for a whole school behind one address.
NEW_GAMES_PER_ADDRESS = Limit("new-games-here", per_second=5, burst=1000)
NEW_GUESTS = Limit("new-guests", per_second=0.25, burst=300)
REPLAYS = Limit("replays", per_second=10, burst=1000)
#: An uploaded game costs one, and one more for each 100 actions.
UPLOADS = Limit("uploads", per_second=2, burst=400)
#: A picture or a GIF costs one, and much more if it has to be drawn.
PICTURES = Limit("pictures", per_second=10, burst=1500)
SOCKETS_PER_ADDRESS = 500

#: The strangers at one address share the allowances of this many players.
_PLAYERS_PER_ADDRESS = 5
_ALGORITHM = TokenBucket()


class Bucket(InMemoryStateStore):
    """One allowance that only this process knows, such as a socket's."""

    def take(self, limit: Limit, cost: int = 1) -> bool:
        return not settings.KINGSITE_RATE_LIMITS or _take(self, limit, time.monotonic(), cost)


class SharedAddress(str):
    """An address that is counted in place of a player. Many newcomers may share it."""


def spend(limit: Limit, key: str, cost: int = 1) -> None:
    """Takes `cost` from the allowance of `key`, or refuses with `too_fast`."""
    if not settings.KINGSITE_RATE_LIMITS:
        return
    if isinstance(key, SharedAddress):
        times = _PLAYERS_PER_ADDRESS
        limit = Limit(limit.name, limit.per_second * times, limit.burst * times)
    key = redis.key(f"limit:{limit.name}:{key}")
    allowed = redis.attempt(
        lambda client: _take(RedisStateStore(client, key), limit, time.time(), cost)
    )
    if not (_local_bucket(key).take(limit, cost) if allowed is None else allowed):
        raise too_fast()


def network_of(address: str) -> str:
    """The key for limits per address. It is the /64 for IPv6, as one household has all of that."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


def has_room_for_socket(network: str) -> bool:
    return not settings.KINGSITE_RATE_LIMITS or presence.sockets_of(network) < SOCKETS_PER_ADDRESS


def _take(store: StateStore, limit: Limit, now: float, cost: int) -> bool:
    decision: Any = store.check(_ALGORITHM, limit.rates, int(now * 1000), cost)
    return bool(decision.allowed)


@lru_cache(maxsize=100_000)
def _local_bucket(key: str) -> Bucket:
    return Bucket()


class Pacer:
    """Makes callers wait, so that they pass at a steady pace.

    Even a refusal costs as much CPU time as a move, so a client that asks for analyses without
    pause would slow the moves down if it were only refused (the benchmark `analyses`).
    """

    def __init__(self, *, per_second: float, waiting: int) -> None:
        self._step = 1 / per_second
        self._longest = waiting * self._step
        self._next = 0.0
        self._lock = threading.Lock()

    def enter(self) -> None:
        """If too many are waiting already, this waits too and then refuses with `too_fast`."""
        with self._lock:
            now = time.monotonic()
            wait = max(0.0, self._next - now)
            if wait <= self._longest:
                self._next = now + wait + self._step
        if wait:
            end_turn_early()
            time.sleep(min(wait, self._longest))
        if wait > self._longest:
            raise too_fast()
