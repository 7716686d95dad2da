"""Django's Redis cache, with its in-memory cache standing in while Redis is away or unset.

With the Redis cache alone, nobody could log in during an outage of Redis, because allauth counts
attempts in the cache (`test_logging_in_works_while_redis_is_away`).
"""

from functools import cache
from typing import Any

from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from game.runtime import redis


@cache
def _redis_cache(url: str, prefix: str) -> RedisCache:
    return RedisCache([url], {"KEY_PREFIX": prefix, "OPTIONS": redis.OPTIONS})


def _redis_first(name: str) -> Any:
    def method(self: LocMemCache, *args: Any, **kwargs: Any) -> Any:
        def in_redis(_client: object) -> list[Any]:
            shared = _redis_cache(settings.REDIS_URL, redis.key("cache"))
            return [getattr(shared, name)(*args, **kwargs)]

        answer = redis.attempt(in_redis)
        return answer[0] if answer else getattr(LocMemCache, name)(self, *args, **kwargs)

    return method


class SharedCache(LocMemCache):
    add, get, set, delete = map(_redis_first, ["add", "get", "set", "delete"])
