"""`/ws/games/<id>/`: the player's actions in, states out."""

import random
import time
from functools import partial
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from game import hub
from game.hub.events import GameChanged
from game.hub.outlets import Message
from game.hub.rooms.games import GameRoom
from game.live.base import Consumer
from game.models.ids import is_id
from game.refusals import Code, Refusal
from game.runtime import limits, metrics
from game.runtime.threads import for_move, in_thread
from game.schemas.requests import AnyAction, Ping, Reaction
from game.schemas.sockets import RefusedAction
from game.selectors.games import get_game
from game.selectors.visibility import require_access
from game.services.actions import act
from game.services.reactions import react

#: Seconds for which a socket may go on acting after a logout, or after its token is revoked.
_TRUSTED_FOR = 10.0
_IDENTITY_CHANGED = 4401


class GameConsumer(Consumer):
    messages = TypeAdapter(Annotated[AnyAction | Reaction | Ping, Field(discriminator="type")])

    room: GameRoom

    async def open(self) -> None:
        self._game_id: str = self.scope["url_route"]["kwargs"]["game_id"]
        self.room = hub.local.hold(GameRoom, self._game_id if is_id(self._game_id) else "")
        game = await in_thread(self._arrive, self.language)
        self.room.enter(self.outlet, game, plays=self._plays)

    async def handle(self, message: Any) -> None:
        if isinstance(message, Reaction):
            await in_thread(partial(self._react, message), self.language)
            return
        # The threads for moves are not for a spectator's tries, nor for the wait for a hint.
        run = for_move if self._plays and message.type != "hint" else in_thread
        try:
            with metrics.action("socket"):
                is_same_viewer = await run(partial(self._act, message), self.language)
            if not is_same_viewer:
                # The page reconnects with its new cookie, and sends the action again.
                self.outlet.close(_IDENTITY_CHANGED)
        except Refusal as refusal:
            self.outlet.send(Message.of(RefusedAction.of(refusal, version=message.version)))
            if refusal.code is Code.STALE:
                game = await in_thread(self._read, self.language)
                self.room.greet(self.outlet, game, plays=self._plays)

    def _arrive(self) -> GameChanged:
        game = get_game(self._game_id)
        self._viewer = self.identify()
        # Sockets that opened together, as after a restart, are not all checked again together.
        self._trusted_until = time.monotonic() + random.uniform(0, _TRUSTED_FOR)
        require_access(game, self._viewer)
        self._plays = self._viewer.plays(game)
        self._known = game if self._plays else None
        return GameChanged.from_game(game)

    def _read(self) -> GameChanged:
        return GameChanged.from_game(get_game(self._game_id))

    def _react(self, reaction: Reaction) -> None:
        address = self._network or ""
        react(viewer=self._viewer, address=address, game_id=self._game_id, reaction=reaction)

    def _act(self, action: AnyAction) -> bool:
        """False if the socket no longer belongs to whoever opened it."""
        if self._viewer.key:
            limits.spend(limits.ACTIONS, self._viewer.key)
        if (overdue := time.monotonic() - self._trusted_until) > 0:
            if self.identify() != self._viewer:
                return False
            self._trusted_until += (overdue // _TRUSTED_FOR + 1) * _TRUSTED_FOR
        # Handed over, so that a game which was changed in memory but not stored is forgotten.
        known, self._known = self._known, None
        self._known = act(viewer=self._viewer, game_id=self._game_id, action=action, known=known)
        return True
