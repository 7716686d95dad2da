"""From a committed state to every socket that should have it.

Each process has one hub. Sockets sit in its rooms; a state is encoded once per audience and
written to them directly. With Redis, a relay passes the same events to the other processes.
Anything on that way may be lost: rooms compare themselves with the database and catch up.
"""

from functools import partial

from django.db import transaction

from game.core.viewers import Viewer
from game.hub.core import Hub
from game.hub.events import Event, GameChanged, LoginChanged, RaceChanged
from game.models import Game
from game.play.room import GameRoom
from game.races.room import RaceRoom
from game.watching.lobby import LiveGame, live_games, renewed
from game.watching.room import LobbyRoom
from game.web.login_room import LoginRoom

#: This process's hub.
local = Hub()


def publish(game: Game) -> None:
    """Sends a game's state to its sockets. Like all events, it waits for the commit."""
    announce(game.id, event := GameChanged.from_game(game))
    if game.mode.has_horizon:
        transaction.on_commit(partial(local.post, RaceRoom.topic_of(str(game.race_id)), event))


def announce(game_id: str, event: Event) -> None:
    transaction.on_commit(partial(local.post, GameRoom.topic_of(game_id), event))


def race_changed(race_id: str) -> None:
    transaction.on_commit(partial(local.post, RaceRoom.topic_of(race_id), RaceChanged()))


def login_changed(viewer_key: str) -> None:
    event = LoginChanged(viewer_key=viewer_key)
    transaction.on_commit(partial(local.post, LoginRoom.topic_of("all"), event))


def watchers(game_id: str) -> int:
    """How many spectators a game has, on all processes."""
    return local.watchers(GameRoom.topic_of(game_id))


def live_games_for(viewer: Viewer) -> list[LiveGame]:
    """For a page. Others' games are as the lobby's sockets have them, so at most a second old."""
    room = local.rooms.get(LobbyRoom.topic_of("all"))
    if isinstance(room, LobbyRoom) and (games := room.live) is not None:
        return renewed(games, viewer, watchers=watchers)
    return live_games(watchers=watchers)
