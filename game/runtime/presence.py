"""Shares counts of sockets between processes. The counts of a killed process expire."""

import json
from collections import Counter

from redis import Redis

from game.runtime import redis

_LIFETIME = 5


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
