"""Has pictures drawn in a low-priority process, and keeps the latest within a bound.

It is not the advisor's process, so no hint and no spectator's odds wait behind a GIF.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from cachetools import LRUCache
from django.utils.translation import gettext as _

from game.advisor.process import AdvisorFailed
from game.advisor.queue import Busy, JobQueue, Priority
from game.refusals import Code, Refusal, too_fast
from game.runtime.request_queue import end_turn_early
from game.showing.drawing import Caption, Scene

#: What each worker keeps: some 160 pictures, or 50 GIFs of whole games.
CACHE_BYTES = 32 * 2**20


@dataclass(frozen=True)
class Drawing:
    """A picture or a GIF, by all that it depends on."""

    draw: Callable[[Caption, tuple[Scene, ...]], bytes]
    caption: Caption
    scenes: tuple[Scene, ...]

    @cached_property
    def digest(self) -> str:
        content = ascii((self.draw.__name__, self.caption, self.scenes))
        return sha256(content.encode()).hexdigest()[:32]


class Painter:
    def __init__(self, cache_bytes: int = CACHE_BYTES) -> None:
        self._queue = JobQueue("painter")
        self._lock = threading.Lock()
        self._kept = LRUCache[str, bytes](cache_bytes, getsizeof=len)
        self._under_way: dict[str, Future[bytes]] = {}

    def has(self, drawing: Drawing) -> bool:
        """Whether asking for it would cause no work."""
        with self._lock:
            return drawing.digest in self._kept or drawing.digest in self._under_way

    def paint(self, drawing: Drawing, priority: Priority) -> bytes:
        """All who ask for the same drawing meanwhile wait for one answer."""
        with self._lock:
            if kept := self._kept.get(drawing.digest):
                return kept
            if (answer := self._under_way.get(drawing.digest)) is None:
                try:
                    answer = self._queue.submit(
                        priority, drawing.draw, drawing.caption, drawing.scenes
                    )
                except Busy:
                    raise too_fast() from None
                self._under_way[drawing.digest] = answer
        end_turn_early()
        try:
            return answer.result()
        except AdvisorFailed:
            message = _("The picture cannot be drawn just now. Try again soon.")
            raise Refusal(Code.UNAVAILABLE, message) from None
        finally:
            self._keep(drawing.digest, answer)

    def _keep(self, digest: str, answer: Future[bytes]) -> None:
        with self._lock:
            if self._under_way.get(digest) is answer:
                del self._under_way[digest]
                if not answer.exception():
                    self._kept[digest] = answer.result()
