"""Passes events between processes through the channel layer, with one group for each topic.

Most games are followed in one process only, and their states need not leave it. To find out, a
relay announces itself when it joins a topic, and any other relay that follows the topic replies.
"""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Collection, Iterable
from functools import partial
from typing import Any

from game.core.schemas import Tagged

logger = logging.getLogger(__name__)

_MOST_WAITING = 10_000
_HEARTBEAT_INTERVAL = 2.0
_TIMEOUT = 3 * _HEARTBEAT_INTERVAL
_RETRY_AFTER = 1.0
#: The topic of the relays' own announcements. No room uses it.
_RELAY = "relay"


def _stop_if_cancelled() -> None:
    """Redis's client writes under `wait_for`, which on Python 3.11 can swallow a cancellation."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError


class Relay:
    """It never blocks its caller, and drops events while Redis is away.

    It calls `on_gap` with a topic whose earlier events may have been missed.
    """

    def __init__(
        self,
        layer: Any,
        *,
        topics: Collection[str],
        on_event: Callable[[str, dict[str, Any]], None],
        on_gap: Callable[[str], None],
    ) -> None:
        self._layer = layer
        self._topics = topics
        self._on_event = on_event
        self._on_gap = on_gap
        self._channel = ""
        self._jobs: asyncio.Queue[Callable[[], Awaitable[None]]] | None = None
        self._lost = False
        #: The topics that another process follows too, or has followed.
        self._shared: set[str] = set()

    def post(self, topic: str, event: Tagged) -> None:
        self._do(partial(self._post, topic, event))

    def is_alone(self, topic: str) -> bool:
        """Whether, as far as is known, only this process follows `topic`."""
        return topic in self._topics and topic not in self._shared

    def share(self, topics: Iterable[str]) -> None:
        """Notes that other processes follow `topics`, in case their announcement was lost."""
        self._shared.update(topic for topic in topics if topic in self._topics)

    def join(self, topic: str) -> None:
        self._do(partial(self._join, topic))

    def leave(self, topic: str) -> None:
        self._shared.discard(topic)
        self._do(partial(self._layer.group_discard, topic, self._channel))

    async def run(self) -> None:
        while True:
            try:
                await self._connect_and_relay()
            except Exception as error:
                if not self._lost:
                    cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                    advice = "`kingsite doctor` checks REDIS_URL"
                    logger.warning("Redis is away, play goes on: %r. %s.", cause, advice)
                self._lost = True
            self._jobs = None
            with contextlib.suppress(Exception):
                await asyncio.wait_for(self._layer.flush(), _TIMEOUT)
            await asyncio.sleep(_RETRY_AFTER)

    async def _connect_and_relay(self) -> None:
        self._channel = await asyncio.wait_for(self._layer.new_channel(), _TIMEOUT)
        _stop_if_cancelled()
        jobs = self._jobs = asyncio.Queue()
        for topic in self._topics:
            jobs.put_nowait(partial(self._join, topic))
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen())
            tasks.create_task(self._send_heartbeats())
            while True:
                await (await jobs.get())()
                _stop_if_cancelled()

    def _do(self, job: Callable[[], Awaitable[None]]) -> None:
        if self._jobs is not None and self._jobs.qsize() < _MOST_WAITING:
            self._jobs.put_nowait(job)

    async def _post(self, topic: str, event: Tagged) -> None:
        content = event.model_dump(mode="json")
        await self._layer.group_send(topic, {"from": self._channel, "to": topic, "event": content})

    async def _join(self, topic: str) -> None:
        await self._layer.group_add(topic, self._channel)
        await self._announce(topic, is_new=True)
        self._on_gap(topic)

    async def _announce(self, topic: str, *, is_new: bool) -> None:
        call = {"topic": topic, "is_new": is_new}
        await self._layer.group_send(topic, {"from": self._channel, "to": _RELAY, "event": call})

    def _on_announcement(self, topic: str, is_new: bool) -> None:
        if topic not in self._topics:
            return
        if is_new or topic not in self._shared:
            self._shared.add(topic)
            self._do(partial(self._announce, topic, is_new=False))
        if not is_new:
            # The other relay sent no states before it knew of this one.
            self._on_gap(topic)

    async def _listen(self) -> None:
        while True:
            # The layer does not report a broken subscription, but the heartbeats then stop.
            async with asyncio.timeout(_TIMEOUT):
                envelope = await self._layer.receive(self._channel)
            if envelope["from"] == self._channel:
                # Our own heartbeat has come back, so Redis lets us publish too.
                if self._lost:
                    logger.warning("Redis is back.")
                self._lost = False
            elif envelope["to"] == _RELAY:
                self._on_announcement(**envelope["event"])
            else:
                self._on_event(envelope["to"], envelope["event"])

    async def _send_heartbeats(self) -> None:
        while True:
            await self._layer.send(self._channel, {"from": self._channel})
            _stop_if_cancelled()
            await asyncio.sleep(_HEARTBEAT_INTERVAL)
