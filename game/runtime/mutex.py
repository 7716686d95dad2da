"""A lock in Django's cache, for work that has no database row to lock.

Without it, a form that is sent twice at once would run twice (`test_twice.py`).
"""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from django.core.cache import cache

from game.runtime.request_queue import end_turn_early

#: Seconds after which a caller goes ahead without the lock, and a forgotten lock expires.
_TIMEOUT = 30


@contextmanager
def mutex(subject: str) -> Iterator[None]:
    key = f"mutex:{sha256(subject.encode(errors='replace')).hexdigest()}"
    holder = secrets.token_hex()
    give_up_at = time.monotonic() + _TIMEOUT
    while not cache.add(key, holder, _TIMEOUT) and time.monotonic() < give_up_at:
        end_turn_early()
        time.sleep(0.02)
    try:
        yield
    finally:
        if cache.get(key) == holder:
            cache.delete(key)
