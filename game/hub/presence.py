"""Watcher counts across processes. A record expires by itself, as a process can be killed."""

import json
from collections import Counter

from redis import Redis

from game.hub import shared

_KEY = "kingsite:presence"
_LIFETIME = 5


def exchange(process: str, counts: dict[str, int]) -> Counter[str]:
    """Stores this process's `counts` by topic, and returns those of all others added up."""

    def swap(redis: Redis) -> Counter[str]:
        reads = redis.pipeline(transaction=False)
        reads.time()
        reads.hgetall(_KEY)
        (now, _), records = reads.execute()
        others: Counter[str] = Counter()
        writes = redis.pipeline(transaction=False)
        for name, record in records.items():
            expires, theirs = json.loads(record)
            if expires < now:
                writes.hdel(_KEY, name)
            elif name.decode() != process:
                others.update(theirs)
        writes.hset(_KEY, process, json.dumps([now + _LIFETIME, counts]))
        writes.expire(_KEY, _LIFETIME)
        writes.execute()
        return others

    return shared.attempt(swap) or Counter()
