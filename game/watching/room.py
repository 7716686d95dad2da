"""The lobby's room. It reads the database once a second, so a move causes no work here.

Each message is complete, like a game's state, so a client can skip one without harm.
"""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache, partial
from typing import Generic, Literal, NamedTuple, Self, TypeVar

from django.conf import settings
from django.utils import timezone
from pydantic import TypeAdapter

from game import hub
from game.core.schemas import Tagged
from game.core.viewers import Viewer
from game.hub.outlets import Message, Outlet
from game.hub.rooms import Audience, Room
from game.leaderboards.selectors import newest_entries
from game.leaderboards.skill import last_skill_change
from game.play.visibility import Keys, is_guarded, is_locked, keys_of
from game.races.selectors import open_races_fingerprint
from game.runtime.threads import in_thread
from game.tournaments.selectors import last_standings_change
from game.watching.director import Director
from game.watching.lobby import LiveGame, live_games, read_lobby, with_fresh_own_games
from game.watching.schemas import Results

#: The most bytes of games in one list. A socket gets one list a second.
_MAX_LIST_BYTES = 18_000
#: Pages are told to spread their reloads of a leaderboard, so that a worker gets this many a
#: second.
_RELOADS_PER_SECOND = 4
#: A result is committed up to this long after its `finished_at`.
_COMMIT_TIME = timedelta(seconds=1)

_Key = TypeVar("_Key")


class _Result(NamedTuple):
    seed: str
    day: date | None
    #: When this process learned of it, in milliseconds since 1970.
    at: int


class _Row(NamedTuple):
    """A game in the socket's list, as JSON. Clients unpack `fields`, so it cannot grow."""

    fields: str
    lives: str


class ResultFilter(NamedTuple):
    """Which results a page shows: those of a deal, those of a day, or else all."""

    seed: str | None = None
    day: date | None = None

    def matches(self, result: _Result) -> bool:
        return self.seed in (None, result.seed) and self.day in (None, result.day)


class Subscription(NamedTuple):
    """What one socket has asked for."""

    player_id: int | None
    boards: int
    result_filter: ResultFilter | None


class _Feeds(Generic[_Key]):
    """Groups sockets by a key. A group shares one message, and gets it whenever it changes."""

    def __init__(self, message_for: Callable[[_Key], Message]) -> None:
        self.key_of: dict[Outlet, _Key] = {}
        self.audiences: dict[_Key, Audience] = defaultdict(Audience)
        self._message_for = message_for
        self._sent: dict[_Key, Message] = {}

    def join(self, outlet: Outlet, key: _Key) -> None:
        self.key_of[outlet] = key
        self.audiences[key].outlets.add(outlet)
        self._sent[key] = self._sent.get(key) or self._message_for(key)
        outlet.send(self._sent[key])

    def leave(self, outlet: Outlet) -> None:
        if (key := self.key_of.pop(outlet, None)) is not None:
            self.audiences[key].outlets.discard(outlet)
            if not self.audiences[key]:
                del self.audiences[key], self._sent[key]

    def update(self, key: _Key) -> None:
        if (message := self._message_for(key)).text != self._sent[key].text:
            self._sent[key] = message
            self.audiences[key].send(message)


class ResultsAmended(Tagged):
    """A name or a result has gone from leaderboards, which reading the newest cannot tell."""

    type: Literal["results_amended"] = "results_amended"


class LobbyRoom(Room):
    prefix = "lobby"
    events = TypeAdapter(ResultsAmended)

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._accounts: dict[Outlet, int | None] = {}
        #: Sockets share a list if they want the same number of boards and may see the same games.
        self._lists = _Feeds(self._list_message)
        self._result_feeds = _Feeds(self._results_message)
        self._read_lock = asyncio.Lock()
        #: Each of these two is None while no socket subscribes to it.
        self.live: list[LiveGame] | None = None
        self._results: dict[str, _Result] | None = None
        #: The rows encoded since the last read, by the game's id and whether it is locked.
        self._rows: dict[tuple[str, bool], _Row] = {}
        self._director = Director()
        self._at_open_table = 0
        self._amended_at = 0

    async def enter(self, outlet: Outlet, subscription: Subscription) -> None:
        """Adds a socket. Sockets that arrive together share one read of the database."""
        async with self._read_lock:
            if subscription.boards:
                account = self._accounts[outlet] = subscription.player_id
                if self.live is None:
                    await self._read_games()
                keys = await self._keys({account})
                self._lists.join(outlet, (subscription.boards, keys.get(account, frozenset())))
            if subscription.result_filter is not None:
                if self._results is None:
                    await self._read_results()
                self._result_feeds.join(outlet, subscription.result_filter)

    def leave(self, outlet: Outlet) -> None:
        self._accounts.pop(outlet, None)
        self._lists.leave(outlet)
        self._result_feeds.leave(outlet)

    def receive(self, event: Tagged) -> None:
        self._amended_at = int(time.time() * 1000)
        for result_filter in self._result_feeds.audiences:
            self._result_feeds.update(result_filter)

    @classmethod
    async def catch_up(cls, rooms: Sequence[Self]) -> None:
        for room in rooms:
            async with room._read_lock:
                await room._update_lists()
                await room._update_results()

    # The games

    async def _read_games(self) -> None:
        lobby = await in_thread(read_lobby)
        self.live, self._at_open_table = lobby.games, lobby.at_open_table
        self._rows.clear()
        self._director.direct(lobby, timezone.now())

    async def _keys(self, accounts: set[int | None]) -> dict[int | None, Keys]:
        games = [live.game for live in self.live or () if is_guarded(live.game)]
        return await in_thread(partial(keys_of, games, accounts)) if games and any(accounts) else {}

    async def _update_lists(self) -> None:
        if not self._lists.audiences:
            self.live, self._director = None, Director()
            return
        await self._read_games()
        keys = await self._keys(set(self._accounts.values()))
        moving = {
            outlet: (boards, now)
            for outlet, (boards, before) in self._lists.key_of.items()
            if (now := keys.get(self._accounts[outlet], frozenset())) != before
        }
        for outlet in moving:
            self._lists.leave(outlet)
        for key in self._lists.audiences:
            self._lists.update(key)
        for outlet, key in moving.items():
            self._lists.join(outlet, key)

    def _list_message(self, wanted: tuple[int, Keys]) -> Message:
        (boards, keys), games, rows, size = wanted, self.live or [], [], 0
        for live in games[:boards]:
            key = live.game.id, is_locked(live.game, keys)
            row = self._rows[key] = self._rows.get(key) or _encode_row(live, locked=key[1])
            size += len(row.fields.encode()) + len(row.lives) + 2
            if size > _MAX_LIST_BYTES:
                break
            rows.append(row)
        on_air = self._director.on_air
        head = f'"type":"games","total":{len(games)},"tv":{json.dumps(on_air and on_air.game)}'
        head += f',"programme":{on_air.programme.model_dump_json() if on_air else "null"}'
        head += f',"at_open_table":{self._at_open_table}'
        fields, lives = ",".join(row.fields for row in rows), ",".join(row.lives for row in rows)
        return Message("games", f'{{{head},"games":[{fields}],"lives":[{lives}]}}')

    # The results

    async def _read_results(self) -> None:
        entries, known = await in_thread(_recent_changes), self._results
        now, self._results = timezone.now(), {}
        for game_id, seed, day, finished_at in entries:
            at = min(now, finished_at + _COMMIT_TIME) if known is None else now
            result = _Result(seed, day, int(at.timestamp() * 1000))
            self._results[game_id] = (known or {}).get(game_id, result)

    async def _update_results(self) -> None:
        if not self._result_feeds.audiences:
            self._results = None
            return
        before = self._results or {}
        await self._read_results()
        new = [result for key, result in (self._results or {}).items() if key not in before]
        for result_filter in self._result_feeds.audiences:
            if any(map(result_filter.matches, new)):
                self._result_feeds.update(result_filter)

    def _results_message(self, result_filter: ResultFilter) -> Message:
        times = [
            result.at for result in (self._results or {}).values() if result_filter.matches(result)
        ]
        within = len(self._result_feeds.audiences[result_filter]) / _RELOADS_PER_SECOND
        return Message.of(Results(at=max([self._amended_at, *times]), within=within))


def refresh_leaderboards() -> None:
    """After the commit, all open leaderboards read their rows again."""
    hub.local.post(LobbyRoom.topic_of("all"), ResultsAmended())


def live_games_for(viewer: Viewer) -> list[LiveGame]:
    """For a page. Others' games come from the room if it is open, and may be two seconds old."""
    room = hub.local.rooms.get(LobbyRoom.topic_of("all"))
    if isinstance(room, LobbyRoom) and (games := room.live) is not None:
        return with_fresh_own_games(games, viewer)
    if seconds := settings.KINGSITE_CACHE_SECONDS:
        return with_fresh_own_games(_live_games_in(time.monotonic() // seconds), viewer)
    return live_games()


@lru_cache(maxsize=1)
def _live_games_in(_period: float) -> list[LiveGame]:
    """A worker that serves only pages has no room. Django's cache would copy each game."""
    return live_games()


def _recent_changes() -> list[tuple[str, str, date | None, datetime]]:
    """Changes to races, skills and standings count as results, as the same pages show them."""
    changes = filter(None, [last_skill_change(), last_standings_change()])
    others = [open_races_fingerprint(), *((str(at), at) for at in changes)]
    return [*newest_entries(), *((key, "", None, at) for key, at in others)]


def _encode_row(live: LiveGame, *, locked: bool) -> _Row:
    """A JSON array and not an object, as the fields' names would take a third of the bytes."""
    game = live.row(locked=locked)
    board = game.board and "".join([card or "--" for card in game.board])
    row = [game.id, game.player, game.kind, game.bot, game.score, board, game.watchers]
    return _Row(json.dumps(row, separators=(",", ":"), ensure_ascii=False), json.dumps(game.lives))
