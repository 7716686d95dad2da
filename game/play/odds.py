"""Sends spectators the player's chance, worked out from the state that they already have."""

import asyncio
import contextlib

from game.advisor.asking import ask_async
from game.advisor.process import AdvisorFailed
from game.advisor.queue import Busy, Priority
from game.engine import Rules
from game.engine.advisor import chance
from game.hub.outlets import Message, Outlet
from game.hub.rooms import Audience
from game.play.schemas import Chance, State

# Sending odds costs as much as sending a state. So they wait for a pause in the moves, and in a
# quick run they are sent about once a second.
_POLL_INTERVAL = 0.1
_MOST_POLLS = 10


def could_advise(state: State) -> bool:
    """Whether its chance would tell the player of a sealed deal to take a move back for free."""
    return state.undo == "free" and state.version > 0 and not (state.seed or state.result)


class Odds:
    def __init__(self, spectators: Audience) -> None:
        self._spectators = spectators
        self._state: State | None = None
        self._sent: tuple[int, Message] | None = None
        self._task: asyncio.Task[None] | None = None

    def follow(self, state: State) -> None:
        # The advisor does not know the easy rules.
        if state.rules is not Rules.EASY and not could_advise(state):
            self._state = state
            self._wake()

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
        while state := await self._wait_for_pause():
            with contextlib.suppress(Busy, AdvisorFailed):
                odds = await ask_async(Priority.WATCH, chance, state.view)
                content = Chance(version=state.version, chance=round(odds, 4))
                self._sent = state.version, Message.of(content)
                self._spectators.send(self._sent[1])

    async def _wait_for_pause(self) -> State | None:
        for _ in range(_MOST_POLLS):
            state = self._unsent_state()
            await asyncio.sleep(_POLL_INTERVAL)
            if self._unsent_state() is state:
                break
        return self._unsent_state()
