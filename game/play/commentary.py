"""Sends spectators the remarks on each turn, worked out from the states that they already have."""

import asyncio
import contextlib
from collections import deque

from game.advisor.asking import ask_async
from game.advisor.process import AdvisorFailed
from game.advisor.queue import Busy, Priority
from game.engine.commentary import Turn, Turns, comment
from game.hub.outlets import Message
from game.hub.rooms import Audience
from game.play.schemas import Remark, Remarks, State

#: If the advisor falls further behind, the oldest turns go without remarks.
_MOST_WAITING = 8


class Commentary:
    def __init__(self, spectators: Audience) -> None:
        self._spectators = spectators
        self._turns = Turns()
        self._waiting: deque[tuple[int, Turn]] = deque(maxlen=_MOST_WAITING)
        self._task: asyncio.Task[None] | None = None

    def follow(self, state: State) -> asyncio.Task[None] | None:
        """Returns the task that will send its remarks."""
        turn = self._turns.follow(state.view, hinted=state.hint is not None)
        if turn and self._spectators:
            self._waiting.append((state.version, turn))
            if self._task is None or self._task.done():
                self._task = asyncio.create_task(self._send())
        return self._task

    async def _send(self) -> None:
        while self._waiting:
            version, turn = self._waiting.popleft()
            with contextlib.suppress(Busy, AdvisorFailed):
                if found := await ask_async(Priority.WATCH, comment, turn):
                    remarks = [Remark.of(remark, version=version) for remark in found]
                    self._spectators.send(Message.of(Remarks(remarks=remarks)))
