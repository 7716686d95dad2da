"""The room of one game: its player's sockets, and its spectators'."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal, Self

from pydantic import Field, TypeAdapter

from game import hub
from game.core.schemas import Tagged
from game.hub.outlets import Message, Outlet
from game.hub.rooms import Audience, Room
from game.models import Game
from game.play.commentary import Commentary
from game.play.guesses import Guesses, Tally
from game.play.odds import Odds
from game.play.schemas import Next, Reaction, State, StateMessage, Watchers
from game.play.visibility import is_result_withheld, player_state
from game.runtime.threads import in_thread


class GameChanged(Tagged):
    """A game at one revision, as its player sees it."""

    type: Literal["game_changed"] = "game_changed"
    revision: int
    player: State
    seen: int
    #: Whether spectators are held back. Another room then says what they see.
    withheld: bool

    @classmethod
    def from_game(cls, game: Game) -> Self:
        state, withheld = player_state(game), is_result_withheld(game)
        return cls(revision=game.revision, player=state, seen=game.seen, withheld=withheld)


def _message(state: State) -> Message:
    return Message.of(StateMessage(state=state))


class GameRoom(Room):
    prefix = "game"
    events = TypeAdapter(
        Annotated[GameChanged | Next | Reaction | Tally, Field(discriminator="type")]
    )

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.players = Audience()
        self.newest: GameChanged | None = None
        self._held_back: State | None = None
        self._odds = Odds(self.spectators)
        self._commentary = Commentary(self.spectators)
        self.guesses = Guesses(self.spectators, self.topic)
        self._watchers = 0
        self._newcomers: set[Outlet] = set()

    def enter(self, outlet: Outlet, game: GameChanged, sees: State, *, plays: bool) -> None:
        """Adds a socket. `game` and what it `sees` must have been read while it held the room."""
        self.greet(outlet, game, sees, plays=plays)
        (self.players if plays else self.spectators).outlets.add(outlet)
        self._newcomers.add(outlet)
        if not plays:
            self._odds.greet(outlet)

    def greet(self, outlet: Outlet, game: GameChanged, sees: State, *, plays: bool) -> None:
        """Sends one socket the newest state. It prefers `sees`, whose clock was just read."""
        self._show(game)
        newest = self.newest or game
        if newest.withheld and not plays:
            self.show_held_back(sees)
            sees = max(sees, self._held_back or sees, key=_how_far)
        elif newest.revision > game.revision:
            sees = newest.player
        if not plays:
            # What is held must not follow this state, which may be newer.
            self.spectators.flush()
        outlet.send(_message(sees))

    def show_held_back(self, state: State) -> None:
        """Takes what spectators may see of a game that is held back from them."""
        before = self._held_back
        if not (self.newest and self.newest.withheld):
            return
        # Only a change is sent, as the number of messages would tell how fast a rival is moving.
        if not before or _how_far(state) > _how_far(before):
            self._held_back = state
            work = self._commentary.follow(state), self.guesses.follow(state, withheld=True)
            if self.spectators:
                self.spectators.send_after(_message(state), *work)

    def leave(self, outlet: Outlet) -> None:
        super().leave(outlet)
        self.players.outlets.discard(outlet)
        self._newcomers.discard(outlet)

    def receive(self, event: Tagged) -> None:
        if isinstance(event, GameChanged):
            self._show(event)
        elif isinstance(event, Tally):
            self.guesses.add(event)
        else:
            self._send_to_all(Message.of(event))

    def tick(self, watchers: int) -> None:
        if watchers != self._watchers:
            self._send_to_all(Message.of(Watchers(count=watchers)))
        elif watchers and self._newcomers:
            message = Message.of(Watchers(count=watchers))
            for outlet in self._newcomers:
                outlet.send(message)
        self._watchers = watchers
        self._newcomers.clear()

    @classmethod
    async def catch_up(cls, rooms: Sequence[Self]) -> None:
        """Finds changes that no event told of, such as those made by a command."""
        by_key = {room.key: room for room in rooms}
        known = {key: room.newest.revision for key, room in by_key.items() if room.newest}
        stored = await in_thread(partial(_revisions, list(known)))
        # Most moves that were made meanwhile have reached their rooms by now.
        keys = [key for key in known if not by_key[key]._has_seen(stored.get(key), known[key])]
        games = await in_thread(partial(_read, keys)) if keys else {}
        for key in keys:
            if (game := games.get(key)) is None:
                by_key[key].close(4404)
            elif game.revision < known[key]:
                # A backup was restored. A socket never gets an older state, so its page must
                # reconnect.
                by_key[key].newest, by_key[key]._held_back = game, None
                by_key[key].close(4409)
            else:
                by_key[key].receive(game)

    def close(self, code: int) -> None:
        self.spectators.flush()
        for outlet in [*self.players.outlets, *self.spectators.outlets]:
            outlet.close(code)

    def _has_seen(self, revision: int | None, since: int) -> bool:
        newest = self.newest.revision if self.newest else since
        return revision is not None and since <= revision <= newest

    def _show(self, game: GameChanged) -> None:
        if self.newest and game.revision <= self.newest.revision:
            return
        self.newest = game
        message = _message(game.player)
        self.players.send(message)
        if not game.withheld:
            self.spectators.send_after(
                message,
                self._odds.follow(game.player),
                self._commentary.follow(game.player),
                self.guesses.follow(game.player, withheld=False),
            )

    def _send_to_all(self, message: Message) -> None:
        self.players.send(message)
        self.spectators.send(message)


def publish(game: Game) -> None:
    """After the commit, sends a game's state to its sockets in every process."""
    event = GameChanged.from_game(game)
    for topic in (GameRoom.topic_of(game.id), *game.mode.other_topics(game)):
        hub.local.post(topic, event)


def announce(game_id: str, event: Next | Reaction) -> None:
    hub.local.post(GameRoom.topic_of(game_id), event)


def count_watchers(game_id: str) -> int:
    """How many spectators a game has, on all processes."""
    return hub.local.watchers(GameRoom.topic_of(game_id))


def _how_far(state: State) -> tuple[int, int, bool]:
    """Orders the states of a game that is held back. Losing its player's name is news too."""
    return state.version, state.ahead, state.player is None


def _revisions(game_ids: list[str]) -> dict[str, int]:
    return dict(Game.objects.filter(pk__in=game_ids).values_list("id", "revision"))


def _read(game_ids: list[str]) -> dict[str, GameChanged]:
    games = Game.objects.select_related("player").filter(pk__in=game_ids)
    return {game.id: GameChanged.from_game(game) for game in games}
