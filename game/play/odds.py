"""Sends spectators the player's chance, worked out from the state that they already have."""

import asyncio
import contextlib
import time

from game.advisor.asking import ask_async
from game.advisor.process import AdvisorFailed
from game.advisor.queue import Busy, Priority
from game.engine import Rules
from game.engine.advisor import chance
from game.hub.outlets import Message, Outlet
from game.hub.rooms import Audience
from game.play.schemas import Chance, State

#: Seconds from one question to the next, so that a quick run of moves cannot occupy the advisor.
_INTERVAL = 0.1


def could_advise(state: State) -> bool:
    """Whether its chance would tell the player of a sealed deal to take a move back for free."""
    return state.undo == "free" and state.version > 0 and not (state.seed or state.result)


class Odds:
    def __init__(self, spectators: Audience) -> None:
        self._spectators = spectators
        self._state: State | None = None
        self._sent: tuple[int, Message] | None = None
        self._task: asyncio.Task[None] | None = None
        self._asked_at = 0.0

    def follow(self, state: State) -> asyncio.Task[None] | None:
        """Returns the task that will send its odds."""
        # The advisor does not know the easy rules.
        if state.rules is not Rules.EASY and not could_advise(state):
            self._state = state
            self._wake()
        return self._task

    def greet(self, outlet: Outlet) -> None:
        """Call it once a new spectator is in the audience."""
        if self._sent and not self._unsent_state():
            outlet.send(self._sent[1])
        self._wake()

    def _unsent_state(self) -> State | None:
        state = self._state
        is_sent = state and self._sent and self._sent[0] == state.version
        return state if self._spectators and not is_sent else None

    def _wake(self) -> None:
        if self._unsent_state() and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._send())

    async def _send(self) -> None:
        while state := self._unsent_state():
            if (rest := self._asked_at + _INTERVAL - time.monotonic()) > 0:
                await asyncio.sleep(rest)
                continue
            self._asked_at = time.monotonic()
            with contextlib.suppress(Busy, AdvisorFailed):
                odds = await ask_async(Priority.WATCH, chance, state.view)
                content = Chance(version=state.version, chance=round(odds, 4))
                self._sent = state.version, Message.of(content)
                self._spectators.send(self._sent[1])
