"""Rate limits, as token buckets: shared through Redis, and per process while there is none."""

import threading
import time
from collections import OrderedDict
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings

from game.refusals import too_fast
from game.runtime import addresses, redis
from game.runtime.gate import step_aside


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    per_second: float
    burst: int


ACTIONS = Limit("actions", per_second=20, burst=200)
NEW_GAMES = Limit("new-games", per_second=1, burst=120)
NEW_GROUPS = Limit("new-groups", per_second=1 / 60, burst=40)
# Per address, with room for a whole school behind one.
NEW_GAMES_PER_ADDRESS = Limit("new-games-here", per_second=5, burst=1000)
NEW_GUESTS = Limit("new-guests", per_second=0.25, burst=300)
REPLAYS = Limit("replays", per_second=10, burst=1000)
SOCKETS_PER_ADDRESS = 500

#: How many players' allowances the strangers at one address have together.
_PLAYERS_PER_ADDRESS = 5
_MOST_BUCKETS = 100_000

# The same sum as in `Bucket.take`, by Redis's clock.
_TAKE = """
local clock = redis.call('TIME')
local now, step = clock[1] * 1000 + clock[2] / 1000, tonumber(ARGV[1])
local full_at = math.max(tonumber(redis.call('GET', KEYS[1]) or 0), now) + step
if full_at - now > step * ARGV[2] + 0.01 then return 0 end
redis.call('SET', KEYS[1], string.format('%.3f', full_at), 'PX', math.ceil(full_at - now))
return 1
"""


class Bucket:
    """One allowance, kept as the time at which it is full again."""

    __slots__ = ("_full_at",)

    def __init__(self) -> None:
        self._full_at = 0.0

    def take(self, limit: Limit) -> bool:
        now, step = time.monotonic(), 1 / limit.per_second
        full_at = max(self._full_at, now) + step
        if settings.KINGSITE_RATE_LIMITS and full_at - now > step * limit.burst + 1e-5:
            return False
        self._full_at = full_at
        return True


_buckets: OrderedDict[str, Bucket] = OrderedDict()
_lock = threading.Lock()


class Strangers(str):
    """An address in place of a player's key. It may stand for a whole school of newcomers."""


def spend(limit: Limit, key: str) -> None:
    """Takes one from the allowance of `key`, or refuses with `too_fast`."""
    if not settings.KINGSITE_RATE_LIMITS:
        return
    if isinstance(key, Strangers):
        times = _PLAYERS_PER_ADDRESS
        limit = Limit(limit.name, limit.per_second * times, limit.burst * times)
    key = redis.key(f"limit:{limit.name}:{key}")
    step_ms = 1000 / limit.per_second
    allowed = redis.attempt(lambda client: client.eval(_TAKE, 1, key, step_ms, limit.burst))
    if not (_take_locally(limit, key) if allowed is None else allowed):
        raise too_fast()


def network_of(address: str) -> str:
    """What limits per address count by. One household has a whole /64 of IPv6 addresses."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))


def has_room_for_socket(network: str) -> bool:
    return not settings.KINGSITE_RATE_LIMITS or addresses.sockets_of(network) < SOCKETS_PER_ADDRESS


def _take_locally(limit: Limit, key: str) -> bool:
    with _lock:
        _buckets[key] = bucket = _buckets.pop(key, None) or Bucket()
        if len(_buckets) > _MOST_BUCKETS:
            _buckets.popitem(last=False)
        return bucket.take(limit)


class Pacer:
    """Lets callers through at a steady pace.

    The advisor cannot take the request itself off this process, and even a remembered answer or a
    refusal costs as much as a move. So whoever asks without pause is made to pause.
    """

    def __init__(self, *, per_second: float, waiting: int) -> None:
        self._step = 1 / per_second
        self._longest = waiting * self._step
        self._next = 0.0
        self._lock = threading.Lock()

    def enter(self) -> None:
        """Waits for the caller's turn, or refuses with `too_fast` after the longest such wait."""
        with self._lock:
            now = time.monotonic()
            wait = max(0.0, self._next - now)
            if wait <= self._longest:
                self._next = now + wait + self._step
        if wait:
            step_aside()
            time.sleep(min(wait, self._longest))
        if wait > self._longest:
            raise too_fast()
