"""Combines many lookups into one query, as when a crowd connects at once."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Generic, TypeVar

from game.refusals import Refusal, unavailable
from game.runtime.threads import in_thread

_V = TypeVar("_V")
#: Seconds between two reads, in which the next batch gathers.
_PAUSE = 0.02


class Batched(Generic[_V]):
    """Looks up a key. The query always starts after the call, so the answer is never stale."""

    def __init__(self, read: Callable[[Collection[str]], Mapping[str, _V]]) -> None:
        self._read = read
        self._keys: set[str] = set()
        self._next: asyncio.Task[Mapping[str, _V] | None] | None = None
        self._free_at = 0.0

    async def get(self, key: str) -> _V | None:
        self._keys.add(key)
        self._next = self._next or asyncio.create_task(self._read_all())
        if (found := await asyncio.shield(self._next)) is None:
            raise unavailable()
        return found.get(key)

    async def _read_all(self) -> Mapping[str, _V] | None:
        clock = asyncio.get_running_loop().time
        await asyncio.sleep(self._free_at - clock())
        keys, self._keys, self._next, self._free_at = self._keys, set(), None, clock() + _PAUSE
        try:
            return await in_thread(partial(self._read, keys))
        except Refusal:
            # Each caller is told in their own language.
            return None
