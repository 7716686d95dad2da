"""Taking turns across threads and processes, where there is no row to lock."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256

from game.runtime import redis
from game.runtime.gate import step_aside

#: Seconds after which the turn of a process that was killed passes on. A living one renews it.
_LONGEST_TURN = 10.0
_LONGEST_WAIT = 30.0
#: Gives a turn this many more milliseconds, if it is still the asker's. With 0 the turn ends.
_RENEW = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end"

#: Who holds each turn in this process. It is all there is while Redis is not.
_holders: dict[str, str] = {}


@contextmanager
def turn(subject: str) -> Iterator[None]:
    """Waits until nobody else is busy with `subject`, but not for ever."""
    key = redis.key(f"turn:{sha256(subject.encode(errors='replace')).hexdigest()}")
    me, give_up_at = secrets.token_hex(8), time.monotonic() + _LONGEST_WAIT
    with ExitStack() as held:
        if _wait_for(lambda: _holders.setdefault(key, me) == me, give_up_at):
            held.callback(_holders.pop, key)
            _wait_for(lambda: _take_in_redis(key, me, held), give_up_at)
        yield


def _wait_for(take: Callable[[], bool], give_up_at: float) -> bool:
    while not take():
        if time.monotonic() > give_up_at:
            return False
        step_aside()
        time.sleep(0.02)
    return True


def _take_in_redis(key: str, me: str, held: ExitStack) -> bool:
    """False while another process has the turn. Otherwise it is ours until `held` closes."""
    milliseconds, ended = int(_LONGEST_TURN * 1000), threading.Event()

    def renew(milliseconds: int) -> None:
        redis.attempt(lambda client: client.eval(_RENEW, 1, key, me, milliseconds))

    def keep() -> None:
        while not ended.wait(_LONGEST_TURN / 4):
            renew(milliseconds)

    taken = redis.attempt(lambda client: bool(client.set(key, me, px=milliseconds, nx=True)))
    if taken:
        held.callback(renew, 0)
        held.callback(ended.set)
        threading.Thread(target=keep, name="turn", daemon=True).start()
    return taken is not False
