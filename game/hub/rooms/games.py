"""The room of one game: its player's sockets, and its spectators'."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Self

from game.hub.outlets import Message, Outlet
from game.hub.rooms.base import Audience, Room
from game.hub.rooms.odds import Odds
from game.models import Game
from game.runtime.threads import in_thread
from game.schemas.base import Schema
from game.schemas.games import State
from game.selectors.games import revisions
from game.selectors.visibility import is_held_back, player_state, spectator_state

_IDS_PER_QUERY = 500


class Snapshot(Schema):
    """A game at one revision, for both of its audiences."""

    revision: int
    player: State
    #: What spectators see, if that is not what the player sees.
    held_back: State | None

    @classmethod
    def of(cls, game: Game) -> "Snapshot":
        held_back = spectator_state(game) if is_held_back(game) else None
        return cls(revision=game.revision, player=player_state(game), held_back=held_back)

    @property
    def public(self) -> State:
        return self.held_back or self.player


def _message(state: State) -> Message:
    return Message("state", f'{{"type":"state","state":{state.model_dump_json()}}}')


class GameRoom(Room):
    prefix = "game"

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.players = Audience()
        self.snapshot: Snapshot | None = None
        self._odds = Odds(self.spectators)
        self._watchers = 0
        self._newcomers: set[Outlet] = set()

    def enter(self, outlet: Outlet, snapshot: Snapshot, *, plays: bool) -> None:
        """Adds a socket, given a snapshot that was read while it held the room."""
        self.greet(outlet, snapshot, plays=plays)
        (self.players if plays else self.spectators).outlets.add(outlet)
        self._newcomers.add(outlet)
        if not plays:
            self._odds.greet(outlet)

    def greet(self, outlet: Outlet, snapshot: Snapshot, *, plays: bool) -> None:
        """Sends one socket the newest state: `snapshot`, unless a newer one came meanwhile."""
        self.receive(snapshot)
        # At the same revision the snapshot just read is better: its clock is right.
        if self.snapshot and self.snapshot.revision > snapshot.revision:
            snapshot = self.snapshot
        outlet.send(_message(snapshot.player if plays else snapshot.public))

    def leave(self, outlet: Outlet) -> None:
        super().leave(outlet)
        self.players.outlets.discard(outlet)
        self._newcomers.discard(outlet)

    def receive(self, event: Any) -> None:
        if isinstance(event, Snapshot):
            self._show(event)
        elif "revision" in event:
            self._show(Snapshot.model_validate(event))
        else:
            self._send_to_all(Message.of(event))

    def tick(self, watchers: int) -> None:
        if watchers != self._watchers:
            self._send_to_all(Message.of({"type": "watchers", "count": watchers}))
        elif watchers and self._newcomers:
            message = Message.of({"type": "watchers", "count": watchers})
            for outlet in self._newcomers:
                outlet.send(message)
        self._watchers = watchers
        self._newcomers.clear()

    @classmethod
    async def catch_up(cls, rooms: Sequence[Self]) -> None:
        """Covers a lost relay, a process killed after its commit, and changes made in bulk."""
        for start in range(0, len(rooms), _IDS_PER_QUERY):
            batch = {room.key: room for room in rooms[start : start + _IDS_PER_QUERY]}
            known = {key: room.snapshot.revision for key, room in batch.items() if room.snapshot}
            for key, snapshot in (await in_thread(partial(_changes, known))).items():
                if snapshot is None:
                    batch[key].close(4404)
                elif snapshot.revision < known[key]:
                    # A backup was restored. No socket goes back, so its page has to open another.
                    batch[key].snapshot = snapshot
                    batch[key].close(4409)
                else:
                    batch[key].receive(snapshot)

    def close(self, code: int) -> None:
        for outlet in [*self.players.outlets, *self.spectators.outlets]:
            outlet.close(code)

    def _show(self, snapshot: Snapshot) -> None:
        before = self.snapshot
        if before and snapshot.revision <= before.revision:
            return
        self.snapshot = snapshot
        message = _message(snapshot.player)
        self.players.send(message)
        if snapshot.held_back is None:
            self.spectators.send(message)
        elif not before or _what_shows(before.public) != _what_shows(snapshot.held_back):
            # Even the number of messages would tell how many pairs a rival is clearing.
            self.spectators.send(_message(snapshot.held_back))
        self._odds.follow(snapshot.public)

    def _send_to_all(self, message: Message) -> None:
        self.players.send(message)
        self.spectators.send(message)


def _what_shows(state: State) -> tuple[object, ...]:
    return state.version, state.ahead, state.player


def _changes(known: dict[str, int]) -> dict[str, Snapshot | None]:
    """A snapshot of each game that is not at its `known` revision; None for one that is gone."""
    stored = revisions(known)
    moved = [game_id for game_id, revision in stored.items() if revision != known[game_id]]
    changes: dict[str, Snapshot | None] = dict.fromkeys(known.keys() - stored.keys())
    for game in Game.objects.select_related("player", "race").filter(pk__in=moved):
        changes[game.id] = Snapshot.of(game)
    return changes
