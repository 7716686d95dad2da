"""A busy day: players, races, parties, spectators, the lobby, pages, logins and advice.

Everyone's pace is scaled until the worker and its advisor take 70% of a core, so that the day
measures waiting and not overload. Bursts and a backlog come on top, and then twice the pace.
"""

import contextlib
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from bench.harness import crowd, parties, players, report
from bench.harness.crowd import Visitors, Work
from bench.harness.players import Mover
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client, Fetch

_PLAYERS, _RACES, _PARTIES, _LOBBY = 200, 25, 3, 200
#: Spectators of each watched game: one on TV, and many with a few friends.
_AUDIENCES = [500, *[10] * 50]
#: A second, at the pace of 1, at which each player also moves once a second.
_PAGES, _LOGINS, _HINTS, _ANALYSES = 10, 0.5, 2, 1
_BURST, _BUSY, _NEAR_ENOUGH, _TRIES = 200, 0.7, 0.05, 4
_SECONDS, _SIZING, _RECOVERY, _LONGEST_BURST = 20, 5, 3, 25


class Day:
    def __init__(self, client: Client, server: Server) -> None:
        self.client, self.server, self.pace = client, server, 0.4
        #: A move's p50, p95 and p99 in ms, the moves a second, the per cent of a core, and a
        #: page's median in ms.
        self.rows: dict[str, list[float]] = {}
        self.unserved = 0
        # This takes long, and so comes before any socket that would have to answer pings.
        self.finished = cycle(server.call(players.finished_games, 40))
        self.entrants = iter(players.seats(server, _BURST))
        self.visitors = Visitors(client, server)
        self.hinted = players.movers(client, server, 20, crowd.hinted_actions)
        self.solo = players.movers(client, server, _PLAYERS, players.endless_actions)
        self.movers: list[Mover] = self.solo[-10:]
        self.works = [crowd.moving(self.movers, every=0.08)]
        self.party_work = Work(0, lambda: None)
        self.phones: list[parties.Phone] = []

    def run(self) -> None:
        self._measure("quiet", _SECONDS)
        self._fill_the_site()
        self._play(_SIZING)
        self.pace *= _BUSY / self._measure("the day", _SIZING)
        for _ in range(_TRIES):
            if abs((busy := self._measure("the day", _SECONDS)) - _BUSY) < _NEAR_ENOUGH:
                break
            self.pace *= _BUSY / busy
        self._burst("a burst of pages", lambda: self.visitors.view("/"))
        cup = self.server.call(players.tournament, 3)
        self._begin_contests()
        self._burst("a tournament's start", lambda: self.visitors.enter(cup, next(self.entrants)))
        self._judge()
        self._begin_contests()
        self.pace *= 2
        self._measure("twice the day", _SECONDS)
        self.pace /= 2
        self._play(_RECOVERY)
        self._measure(f"{_RECOVERY} s later", _SIZING)

    def _fill_the_site(self) -> None:
        # Stagger the games, so that their results do not all come in the same second.
        for start in range(0, _PLAYERS - 10, 10):
            players.flat_out(self.client, self.solo[start:], 1)
        for mover, size in zip(self.solo, _AUDIENCES, strict=False):
            players.spectators(self.client, self.server.port, mover.path, size)
        players.spectators(self.client, self.server.port, "/ws/lobby/", _LOBBY)
        self._begin_contests()

    def _begin_contests(self) -> None:
        """Races and parties would run out of moves before the day is over, so new ones follow."""
        client, server = self.client, self.server
        client.drop(wire for phone in self.phones for wire in (phone.party, phone.game))
        self.movers = self.solo + crowd.racers(client, server, _RACES, 4)
        dealt = server.call(parties.deal_several, _PARTIES, 30)
        self.phones = [phone for it in dealt for phone in parties.room_of(client, server, it)]
        self.party_work = parties.thinking(self.phones, lambda: self.pace)
        self.works = [
            crowd.moving(self.movers),
            crowd.moving(self.hinted, every=len(self.hinted) / _HINTS),
            Work(_PAGES, self.visitors.view),
            Work(_LOGINS, self.visitors.log_in),
            Work(_ANALYSES, lambda: self.visitors.analyse(next(self.finished))),
        ]

    def _judge(self) -> None:
        """The day goes on while all its results so far are judged at once, as after an upgrade."""
        with ThreadPoolExecutor(1) as pool:
            # By then the process that asks has started.
            judging = pool.submit(self.server.call, players.judge_again, time.time() + _SIZING)
            self._play(_SIZING)
            self._measure("judging a backlog", _SECONDS, judging.done)
            self._play(2 * _SECONDS, judging.done)
        print(f"{judging.result():.1f} results were judged a second.")

    def _burst(self, name: str, ask: Callable[[], Fetch]) -> None:
        fetches = [ask() for _ in range(_BURST)]

        def is_over() -> bool:
            return all(fetch.status for fetch in fetches)

        self._measure(name, _LONGEST_BURST, is_over)
        self._play(300, is_over)
        self.rows[name][-1] = report.percentile((fetch.seconds for fetch in fetches), 50) * 1e3
        self.unserved += sum(fetch.status not in (200, 201) for fetch in fetches)

    def _play(self, seconds: float, until: Callable[[], bool] | None = None) -> None:
        works = [Work(work.per_second * self.pace, work.step) for work in self.works]
        crowd.run_for(self.client, seconds, [*works, self.party_work], until)

    def _measure(self, name: str, seconds: float, until: Callable[[], bool] | None = None) -> float:
        """Returns the share of a core."""
        for mover in self.movers:
            mover.waits.clear()
        self.visitors.pages.clear()
        began, cpu = time.monotonic(), self.server.cpu_seconds_in_all()
        self._play(seconds, until)
        self.client.run_until(lambda: all(mover.is_ready for mover in self.movers))
        took, waits = time.monotonic() - began, [w for it in self.movers for w in it.waits]
        busy = (self.server.cpu_seconds_in_all() - cpu) / took
        pages = [fetch.seconds for fetch in self.visitors.pages if fetch.status] or [0.0]
        self.rows[name] = [
            *(report.percentile(waits, percent) * 1e3 for percent in (50, 95, 99)),
            *(len(waits) / took, busy * 100, report.percentile(pages, 50) * 1e3),
        ]
        return busy


def _show(database: str, day: Day) -> None:
    header = ["p50, ms", "p95", "p99", "moves a second", "% of a core", "a page, ms"]
    rows = [[name, *row] for name, row in day.rows.items()]
    report.table([f"{database}, at the pace of {day.pace:.2f}", *header], rows)
    (_, quiet), *busy = ((name, row[2]) for name, row in day.rows.items())
    for name, p99 in busy:
        is_extra = name in ("a burst of pages", "a tournament's start", "twice the day")
        report.target(f"{name}: p99 against quiet", p99 / quiet, at_most=10 if is_extra else 5)
    report.target("visitors turned away in a burst", day.unserved, at_most=0)


def run() -> None:
    limits = {"KINGSITE_RATE_LIMITS": "on", "KINGSITE_TRUSTED_PROXIES": "127.0.0.1"}
    for database in ("SQLite", "PostgreSQL"):
        site = kingsite(postgres=database == "PostgreSQL", **limits)
        with site as server, contextlib.closing(Client()) as client:
            day = Day(client, server)
            day.run()
        _show(database, day)
