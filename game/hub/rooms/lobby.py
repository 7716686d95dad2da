"""The lobby's room. It reads the database once a second, so a move does nothing for it.

Each message is whole, like a game's state: a reader who skips one has nothing to repair.
"""

import asyncio
import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import partial
from typing import NamedTuple, Self, TypeAlias

from django.utils import timezone

from game import hub
from game.hub.outlets import Message, Outlet
from game.hub.rooms.base import Audience, Room
from game.runtime.threads import in_thread
from game.selectors import leaderboards, tv
from game.selectors.lobby import LiveGame, live_games
from game.selectors.races import races_mark
from game.selectors.visibility import finishers, guarded_day

#: A socket gets one list a second, and no list has more bytes of games than this.
_BUDGET = 18_000
#: How many pages may ask one process for one fresh table in a second.
_RELOADS_PER_SECOND = 4
#: A result is committed a moment after the time that it bears.
_COMMIT_TIME = timedelta(seconds=1)

#: The locked days on which an account has a result, and the ids of its own locked games.
_Unlocked: TypeAlias = frozenset[date | str]
#: Sockets share a list if they want as many boards, and have unlocked the same.
_ListKey: TypeAlias = tuple[int, _Unlocked]


class Table(NamedTuple):
    """Which results a page shows: those of a deal, those of a day, or else all."""

    seed: str | None = None
    day: date | None = None

    def has(self, result: "_Result") -> bool:
        return self.seed in (None, result.seed) and self.day in (None, result.day)


class Seat(NamedTuple):
    """What one socket asked for."""

    player_id: int | None
    boards: int
    table: Table | None


@dataclass(slots=True)
class _Feed:
    """The sockets that get the same message, and the last one that they got."""

    audience: Audience = field(default_factory=Audience)
    message: Message | None = None

    def send(self, message: Message) -> None:
        if self.message is None or self.message.text != message.text:
            self.message = message
            self.audience.send(message)

    def add(self, outlet: Outlet, first: Callable[[], Message]) -> None:
        self.message = self.message or first()
        self.audience.outlets.add(outlet)
        outlet.send(self.message)


class _Result(NamedTuple):
    seed: str
    day: date | None
    #: When this process learned of it, in milliseconds since 1970.
    at: int


class LobbyRoom(Room):
    prefix = "lobby"

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self._seats: dict[Outlet, Seat] = {}
        self._list_of: dict[Outlet, _ListKey] = {}
        self._lists: dict[_ListKey, _Feed] = {}
        self._tables: dict[Table, _Feed] = {}
        self._reading = asyncio.Lock()
        #: Each is None unless the last reading took it in.
        self._live: list[LiveGame] | None = None
        self._results: dict[str, _Result] | None = None
        #: The rows of this reading that have been encoded, by game and whether it is locked.
        self._rows: dict[tuple[str, bool], str] = {}
        self._featured: str | None = None

    async def enter(self, outlet: Outlet, seat: Seat) -> None:
        """Adds a socket. A crowd of arrivals shares one reading."""
        async with self._reading:
            self._seats[outlet] = seat
            if seat.boards:
                if self._live is None:
                    await self._read_games()
                unlocked = await self._unlocked([seat])
                self._join_list(outlet, (seat.boards, unlocked(seat)))
            if (table := seat.table) is not None:
                if self._results is None:
                    await self._read_results()
                feed = self._tables.setdefault(table, _Feed())
                feed.add(outlet, partial(self._news_of, table))

    def leave(self, outlet: Outlet) -> None:
        self._leave_list(outlet)
        seat = self._seats.pop(outlet, None)
        if seat and seat.table in self._tables:
            self._tables[seat.table].audience.outlets.discard(outlet)
            if not self._tables[seat.table].audience:
                del self._tables[seat.table]

    @classmethod
    async def catch_up(cls, rooms: Sequence[Self]) -> None:
        for room in rooms:
            async with room._reading:
                await room._update_lists()
                await room._update_tables()

    # The games

    async def _read_games(self) -> None:
        self._live = await in_thread(partial(live_games, watchers=hub.watchers))
        self._rows.clear()
        self._featured = tv.featured(self._live, current=self._featured)

    async def _unlocked(self, seats: Collection[Seat]) -> Callable[[Seat], _Unlocked]:
        guarded = [live.game for live in self._live or () if guarded_day(live.game)]
        days = {game.daily_id for game in guarded if game.daily_id}
        accounts = {seat.player_id for seat in seats if seat.player_id}
        done = await in_thread(partial(finishers, days, accounts)) if days and accounts else {}
        found: dict[int | None, _Unlocked] = dict(done.items())
        for game in guarded:
            if game.daily_id not in (own := found.get(game.player_id, frozenset())):
                found[game.player_id] = own | {game.id}
        return lambda seat: found.get(seat.player_id, frozenset())

    async def _update_lists(self) -> None:
        if not self._lists:
            self._live = None
            return
        await self._read_games()
        unlocked = await self._unlocked([self._seats[outlet] for outlet in self._list_of])
        moving = {
            outlet: (boards, now_unlocked)
            for outlet, (boards, before) in self._list_of.items()
            if (now_unlocked := unlocked(self._seats[outlet])) != before
        }
        for outlet in moving:
            self._leave_list(outlet)
        for key, feed in self._lists.items():
            feed.send(self._list(*key))
        for outlet, key in moving.items():
            self._join_list(outlet, key)

    def _join_list(self, outlet: Outlet, key: _ListKey) -> None:
        self._list_of[outlet] = key
        self._lists.setdefault(key, _Feed()).add(outlet, partial(self._list, *key))

    def _leave_list(self, outlet: Outlet) -> None:
        if key := self._list_of.pop(outlet, None):
            self._lists[key].audience.outlets.discard(outlet)
            if not self._lists[key].audience:
                del self._lists[key]

    def _list(self, boards: int, unlocked: _Unlocked) -> Message:
        games, rows, size = self._live or [], [], 0
        for live in games[:boards]:
            day = guarded_day(live.game)
            key = live.game.id, day is not None and unlocked.isdisjoint([day, live.game.id])
            row = self._rows[key] = self._rows.get(key) or _row(live, locked=key[1])
            size += len(row.encode()) + 1
            if size > _BUDGET:
                break
            rows.append(row)
        head = f'"type":"games","total":{len(games)},"tv":{json.dumps(self._featured)}'
        return Message("games", f'{{{head},"games":[{",".join(rows)}]}}')

    # The tables

    async def _read_results(self) -> None:
        entries, known = await in_thread(_news), self._results
        now, self._results = timezone.now(), {}
        for game_id, seed, day, finished_at in entries:
            at = min(now, finished_at + _COMMIT_TIME) if known is None else now
            result = _Result(seed, day, int(at.timestamp() * 1000))
            self._results[game_id] = (known or {}).get(game_id, result)

    async def _update_tables(self) -> None:
        if not self._tables:
            self._results = None
            return
        before = self._results or {}
        await self._read_results()
        new = [result for key, result in (self._results or {}).items() if key not in before]
        for table, feed in self._tables.items():
            if any(map(table.has, new)):
                feed.send(self._news_of(table))

    def _news_of(self, table: Table) -> Message:
        """It names no result: each page reads its own rows, spread over `within` seconds."""
        times = [result.at for result in (self._results or {}).values() if table.has(result)]
        within = len(self._tables[table].audience) / _RELOADS_PER_SECOND
        return Message.of({"type": "results", "at": max(times, default=0), "within": within})


def _news() -> list[tuple[str, str, date | None, datetime]]:
    """Pages that show all results also list the races, so a change to those counts as one."""
    mark, changed_at = races_mark()
    return [*leaderboards.newest_entries(), (mark, "", None, changed_at)]


def _row(live: LiveGame, *, locked: bool) -> str:
    """A list, as the names of the fields would take a third of the budget."""
    game = live.listed(locked=locked)
    board = game.board and "".join([card or "--" for card in game.board])
    row = [game.id, game.player, game.kind, game.bot, game.score, board, game.watchers]
    return json.dumps(row, separators=(",", ":"), ensure_ascii=False)
