"""`/ws/games/<id>/`: the player's actions in, states out."""

from functools import partial
from typing import Annotated, Any

from pydantic import AwareDatetime, Field, TypeAdapter

from game import hub
from game.hub.events import GameChanged
from game.hub.outlets import Message
from game.hub.rooms.games import GameRoom
from game.live.base import Consumer
from game.models.ids import is_id
from game.refusals import Code, Refusal
from game.runtime import limits, metrics
from game.runtime.threads import for_move, in_thread
from game.schemas.base import Schema
from game.schemas.requests import AnyAction, Ping, Reaction
from game.schemas.sockets import Next, RefusedAction
from game.selectors.games import get_game, next_game_id
from game.selectors.visibility import require_access
from game.services.actions import act
from game.services.reactions import react


class _Query(Schema):
    #: For a spectator who comes back: has the player begun another game since then?
    since: AwareDatetime | None = None


class GameConsumer(Consumer):
    messages = TypeAdapter(Annotated[AnyAction | Reaction | Ping, Field(discriminator="type")])

    room: GameRoom

    async def open(self) -> None:
        self._game_id: str = self.scope["url_route"]["kwargs"]["game_id"]
        self.room = hub.local.hold(GameRoom, self._game_id if is_id(self._game_id) else "")
        game, next_id = await in_thread(self._arrive, self.language)
        self.room.enter(self.outlet, game, plays=self._plays)
        if next_id:
            self.outlet.send(Message.of(Next(game=next_id)))

    async def handle(self, message: Any) -> None:
        if isinstance(message, Reaction):
            await in_thread(partial(self._react, message), self.language)
            return
        # The threads for moves are not for a spectator's tries, nor for the wait for a hint.
        run = for_move if self._plays and message.type != "hint" else in_thread
        try:
            with metrics.action("socket"):
                await run(partial(self._act, message), self.language)
        except Refusal as refusal:
            self.outlet.send(Message.of(RefusedAction.of(refusal, version=message.version)))
            if refusal.code is Code.STALE:
                game = await in_thread(self._read, self.language)
                self.room.greet(self.outlet, game, plays=self._plays)

    def _arrive(self) -> tuple[GameChanged, str | None]:
        game = get_game(self._game_id)
        self._viewer = self.identify()
        require_access(game, self._viewer)
        self._plays = self._viewer.plays(game)
        self._known = game if self._plays else None
        since = _Query.read(self.query()).since
        return GameChanged.from_game(game), next_game_id(game, since=since) if since else None

    def _read(self) -> GameChanged:
        return GameChanged.from_game(get_game(self._game_id))

    def _react(self, reaction: Reaction) -> None:
        address = self._network or ""
        react(viewer=self._viewer, address=address, game_id=self._game_id, reaction=reaction)

    def _act(self, action: AnyAction) -> None:
        if self._viewer.key:
            limits.spend(limits.ACTIONS, self._viewer.key)
        # Handed over, so that a game which was changed in memory but not stored is forgotten.
        known, self._known = self._known, None
        self._known = act(viewer=self._viewer, game_id=self._game_id, action=action, known=known)
