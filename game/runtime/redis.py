"""Redis, for what processes share but can do without: presence and rate limits."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

_T = TypeVar("_T")
logger = logging.getLogger(__name__)

_TIMEOUT = 0.5
_PAUSE = 2.0
_paused_until = 0.0


@cache
def _client(url: str) -> Redis:
    return Redis.from_url(
        url,
        socket_timeout=_TIMEOUT,
        socket_connect_timeout=_TIMEOUT,
        retry=Retry(NoBackoff(), 1),
    )


def key(name: str) -> str:
    """The site's own key of that name, as other sites may use the same Redis."""
    return f"{settings.KINGSITE_REDIS_PREFIX}:{name}"


def attempt(command: Callable[[Redis], _T]) -> _T | None:
    """The answer to `command`, or None without Redis. After a failure it is left alone a while."""
    global _paused_until
    if not settings.REDIS_URL or time.monotonic() < _paused_until:
        return None
    try:
        return command(_client(settings.REDIS_URL))
    except RedisError as error:
        logger.debug("Redis failed: %s", error)
        _paused_until = time.monotonic() + _PAUSE
        return None
