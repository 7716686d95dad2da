"""Events between processes, through the channel layer: one channel each, one group per topic."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Any

from pydantic import BaseModel

logger = logging.getLogger(__name__)

_MOST_WAITING = 10_000
_HEARTBEAT = 2.0
_SILENCE = 3 * _HEARTBEAT
_RETRY_AFTER = 1.0


class Relay:
    """Nobody waits for it, and while Redis is away it drops what it is given."""

    def __init__(
        self,
        layer: Any,
        *,
        topics: Collection[str],
        on_event: Callable[[str, dict[str, Any]], None],
        on_joined: Callable[[str], None],
    ) -> None:
        self._layer = layer
        self._topics = topics
        self._on_event = on_event
        self._on_joined = on_joined
        self._channel = ""
        self._jobs: asyncio.Queue[Callable[[], Awaitable[None]]] | None = None
        self._lost = False

    def post(self, topic: str, event: BaseModel | dict[str, Any]) -> None:
        self._do(partial(self._post, topic, event))

    def join(self, topic: str) -> None:
        self._do(partial(self._join, topic))

    def leave(self, topic: str) -> None:
        self._do(partial(self._layer.group_discard, topic, self._channel))

    async def run(self) -> None:
        while True:
            try:
                await self._connect_and_relay()
            except Exception as error:
                if not self._lost:
                    cause = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
                    logger.warning("Redis is away, play goes on: %r", cause)
                self._lost = True
            self._jobs = None
            with contextlib.suppress(Exception):
                await asyncio.wait_for(self._layer.flush(), _SILENCE)
            await asyncio.sleep(_RETRY_AFTER)

    async def _connect_and_relay(self) -> None:
        self._channel = await asyncio.wait_for(self._layer.new_channel(), _SILENCE)
        if self._lost:
            logger.warning("Redis is back.")
        self._lost = False
        self._jobs = asyncio.Queue()
        jobs = self._jobs
        for topic in self._topics:
            jobs.put_nowait(partial(self._join, topic))
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen())
            tasks.create_task(self._beat())
            while True:
                await (await jobs.get())()

    def _do(self, job: Callable[[], Awaitable[None]]) -> None:
        if self._jobs is not None and self._jobs.qsize() < _MOST_WAITING:
            self._jobs.put_nowait(job)

    async def _post(self, topic: str, event: BaseModel | dict[str, Any]) -> None:
        content = event.model_dump(mode="json") if isinstance(event, BaseModel) else event
        await self._layer.group_send(topic, {"from": self._channel, "to": topic, "event": content})

    async def _join(self, topic: str) -> None:
        await self._layer.group_add(topic, self._channel)
        self._on_joined(topic)

    async def _listen(self) -> None:
        while True:
            # The layer reports no broken subscription. Missing heartbeats do.
            async with asyncio.timeout(_SILENCE):
                envelope = await self._layer.receive(self._channel)
            if envelope["from"] != self._channel:
                self._on_event(envelope["to"], envelope["event"])

    async def _beat(self) -> None:
        while True:
            await self._layer.send(self._channel, {"from": self._channel})
            await asyncio.sleep(_HEARTBEAT)
