"""`/ws/games/<id>/`: the player's actions and the spectators' guesses in, states out."""

from copy import copy
from datetime import datetime
from functools import partial
from typing import Annotated, Any

from django.urls import path
from pydantic import AwareDatetime, Field, TypeAdapter

from game.core.schemas import Ping, Schema
from game.hub.outlets import Message
from game.models import Game
from game.models.ids import is_id
from game.play.actions import act
from game.play.reactions import react
from game.play.room import GameChanged, GameRoom
from game.play.schemas import AnyAction, Guess, Next, Reaction, RefusedAction, State
from game.play.selectors import get_game, next_game_id
from game.play.visibility import require_access, spectator_state
from game.refusals import Code, Refusal, no_such_game
from game.runtime import limits, metrics
from game.runtime.batches import Batched
from game.runtime.threads import for_hint, for_move, in_thread
from game.web.sockets import Consumer

_GAMES = Batched(Game.objects.select_related("player").in_bulk)


class _Query(Schema):
    #: A spectator who reconnects is told of a game that the player has begun since this time.
    since: AwareDatetime | None = None


class GameConsumer(Consumer):
    messages = TypeAdapter(
        Annotated[AnyAction | Guess | Reaction | Ping, Field(discriminator="type")]
    )

    async def open(self) -> None:
        self._game_id: str = self.scope["url_route"]["kwargs"]["game_id"]
        if not is_id(self._game_id):
            raise no_such_game()
        self.room = self.hold(GameRoom, self._game_id)
        since = _Query.read(self.query()).since
        self._viewer = await self.identify()
        if (game := await _GAMES.get(self._game_id)) is None:
            raise no_such_game()
        self._plays = self._viewer.plays(game)
        # Copy it: the batch shares this Game between sockets.
        self._known = copy(game) if self._plays else None
        # A player needs no further read, and so does not wait behind spectators for a thread.
        if self._plays and not since:
            self.room.enter(self.outlet, *self._states_of(game), plays=True)
            return
        changed, sees, next_id = await in_thread(partial(self._admit, game, since), self.language)
        self.room.enter(self.outlet, changed, sees, plays=self._plays)
        if not self._plays:
            game.mode.admit_spectator(game, self)
        if next_id:
            self.outlet.send(Message.of(Next(game=next_id)))

    async def handle(self, message: Any) -> None:
        if isinstance(message, Guess):
            self.room.guesses.take(self.outlet, message, self.language)
            return
        if isinstance(message, Reaction):
            await in_thread(partial(self._react, message), self.language)
            return
        # A spectator's attempts and slow hints must not take up the threads for moves.
        run = (for_hint if message.type == "hint" else for_move) if self._plays else in_thread
        try:
            with metrics.action("socket"):
                await run(partial(self._act, message), self.language)
        except Refusal as refusal:
            self.outlet.send(Message.of(RefusedAction.of(refusal, version=message.version)))
            if refusal.code is Code.STALE:
                read = await in_thread(lambda: self._states_of(get_game(self._game_id)))
                self.room.greet(self.outlet, *read, plays=self._plays)

    def _admit(self, game: Game, since: datetime | None) -> tuple[GameChanged, State, str | None]:
        require_access(game, self._viewer)
        return *self._states_of(game), next_game_id(game, since=since) if since else None

    def _states_of(self, game: Game) -> tuple[GameChanged, State]:
        changed = GameChanged.from_game(game)
        is_held_back = changed.withheld and not self._plays
        return changed, spectator_state(game) if is_held_back else changed.player

    def _react(self, reaction: Reaction) -> None:
        address = self._network or ""
        react(viewer=self._viewer, address=address, game_id=self._game_id, reaction=reaction)

    def _act(self, action: AnyAction) -> None:
        if self._viewer.key:
            limits.spend(limits.ACTIONS, self._viewer.key)
        # It is cleared first: after a failure, the instance holds changes that were not stored.
        known, self._known = self._known, None
        newest = self.room.newest
        if known and known.waiting and newest and newest.revision == known.revision + 1:
            # If the one change since is that its next turn has begun, it need not be read again.
            known.waiting, known.revision = newest.player.waiting, newest.revision
        self._known = act(viewer=self._viewer, game_id=self._game_id, action=action, known=known)


routes = [path("ws/games/<str:game_id>/", GameConsumer.as_asgi())]
