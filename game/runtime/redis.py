"""Redis holds what processes share but can do without: socket counts, rate limits, the cache."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

_T = TypeVar("_T")
logger = logging.getLogger(__name__)

OPTIONS: dict[str, Any] = {
    "socket_timeout": 0.5,
    "socket_connect_timeout": 0.5,
    "retry": Retry(NoBackoff(), 1),
}
#: Seconds for which Redis is not asked again after a failure.
_PAUSE = 2.0
_paused_until = 0.0


@cache
def _client(url: str) -> Redis:
    return Redis.from_url(url, **OPTIONS)


def key(name: str) -> str:
    """Adds the site's prefix, because other sites may use the same Redis."""
    return f"{settings.KINGSITE_REDIS_PREFIX}:{name}"


def attempt(command: Callable[[Redis], _T]) -> _T | None:
    """Returns the result of `command`, or None if Redis is away or not configured."""
    global _paused_until
    if not settings.REDIS_URL or time.monotonic() < _paused_until:
        return None
    try:
        return command(_client(settings.REDIS_URL))
    except RedisError as error:
        logger.debug("Redis failed: %s", error)
        _paused_until = time.monotonic() + _PAUSE
        return None
