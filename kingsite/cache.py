"""Where allauth counts login attempts."""

from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisSerializer

from game.runtime import redis


def _key(key: str, prefix: str, version: int) -> str:
    return redis.key(f"cache:{version}:{key}")


class SharedCache(LocMemCache):
    """In Redis while there is one, and otherwise in this process: losing it must stop no login."""

    _serializer = RedisSerializer()

    def __init__(self, name: str, params: dict[str, Any]) -> None:
        super().__init__(name, {**params, "max_entries": 100_000, "KEY_FUNCTION": _key})

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        name = self.make_key(key, version)
        found: Any = redis.attempt(lambda client: [client.get(name)])
        if found is None:
            return super().get(key, default, version)
        return default if found[0] is None else self._serializer.loads(found[0])

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        if self._store(key, value, timeout, version, only_new=False) is None:
            super().set(key, value, timeout, version)

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        stored = self._store(key, value, timeout, version, only_new=True)
        return super().add(key, value, timeout, version) if stored is None else stored

    def delete(self, key: str, version: int | None = None) -> bool:
        name = self.make_key(key, version)
        return bool(redis.attempt(lambda client: client.delete(name))) | super().delete(
            key, version
        )

    def _store(
        self, key: str, value: Any, timeout: Any, version: int | None, *, only_new: bool
    ) -> bool | None:
        name, data = self.make_key(key, version), self._serializer.dumps(value)
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        expiry = None if seconds is None else max(1, int(seconds * 1000))
        return redis.attempt(lambda client: bool(client.set(name, data, px=expiry, nx=only_new)))
