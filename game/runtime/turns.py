"""Taking turns across threads and processes, where there is no row to lock."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from django.core.cache import cache

from game.runtime.gate import step_aside

#: Seconds after which the turn of a process that was killed passes on.
_LONGEST_TURN = 10
_LONGEST_WAIT = 30


@contextmanager
def turn(subject: str) -> Iterator[None]:
    """Waits until nobody else is busy with `subject`, but not for ever."""
    key = f"turn:{sha256(subject.encode(errors='replace')).hexdigest()}"
    give_up_at = time.monotonic() + _LONGEST_WAIT
    while not cache.add(key, True, _LONGEST_TURN) and time.monotonic() < give_up_at:
        step_aside()
        time.sleep(0.02)
    try:
        yield
    finally:
        cache.delete(key)
