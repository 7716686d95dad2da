"""From a committed state to every socket that should have it.

Each process has one hub. Sockets sit in its rooms; a state is encoded once per audience and
written to them directly. With Redis, a relay passes the same events to the other processes.
Anything on that way may be lost: rooms compare themselves with the database and catch up.
"""

from functools import partial
from typing import Any

from django.db import transaction

from game.hub.core import Hub
from game.hub.rooms.games import GameRoom, Snapshot
from game.hub.rooms.races import RaceRoom
from game.models import Game

#: This process's hub.
local = Hub()


def publish(game: Game) -> Snapshot:
    """Sends a game's state to its sockets, once the transaction has been committed."""
    snapshot = Snapshot.of(game)
    transaction.on_commit(partial(local.post, GameRoom.topic_of(game.id), snapshot))
    return snapshot


def announce(game_id: str, message: dict[str, Any]) -> None:
    """Sends some other message to a game's sockets, likewise. It is not sent again if lost."""
    transaction.on_commit(partial(local.post, GameRoom.topic_of(game_id), message))


def race_changed(race_id: str) -> None:
    """Has a race's sockets brought up to date, once the transaction has been committed."""
    transaction.on_commit(partial(local.post, RaceRoom.topic_of(race_id), {}))


def watchers(game_id: str) -> int:
    """How many spectators a game has, on all processes."""
    return local.watchers(GameRoom.topic_of(game_id))
