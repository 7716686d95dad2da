"""Django's hashers on one low-priority thread, because a hash costs as much as 100 moves."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.contrib.auth import hashers

from game.runtime.request_queue import end_turn_early

_T = TypeVar("_T")
_NICENESS = 10


def _lower_priority() -> None:
    # On other systems, this would lower the priority of the whole process.
    if sys.platform == "linux":
        os.nice(_NICENESS)


_thread = ThreadPoolExecutor(1, "passwords", _lower_priority)


def _on_hashing_thread(work: Callable[..., _T], *arguments: Any) -> _T:
    end_turn_early()
    return _thread.submit(work, *arguments).result()


class Argon2(hashers.Argon2PasswordHasher):
    def encode(self, password: str, salt: str) -> str:
        return _on_hashing_thread(super().encode, password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        return _on_hashing_thread(super().verify, password, encoded)


class PBKDF2(hashers.PBKDF2PasswordHasher):
    """Checks the stored passwords of accounts that have not logged in since version 0.1.0."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        return _on_hashing_thread(super().encode, password, salt, iterations)
