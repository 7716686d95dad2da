"""A busy day: players, races, spectators, the lobby, pages, logins and advice, and a burst."""

import contextlib
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import cycle

from bench.harness import crowd, players, report
from bench.harness.crowd import Visitors, Work
from bench.harness.players import Mover
from bench.harness.servers import Server, kingsite
from bench.harness.wire import Client, Fetch

_PLAYERS, _RACES, _LOBBY = 200, 25, 200
#: Spectators of each watched game: one on TV, and many with a few friends.
_AUDIENCES = [500, *[10] * 50]
_PAGES, _LOGINS, _HINTS, _ANALYSES = 10, 0.5, 2, 1
_BURST, _LOGINS_AT_ONCE = 200, 30
_SECONDS, _SECONDS_ALONE, _LONGEST_BURST = 20, 3, 25
#: Results a second, if each player and racer ended a game after 36 moves and began the next.
_RESULTS = (_PLAYERS + 4 * _RACES) / 36


@dataclass
class Figures:
    #: The p50, p95 and p99 in ms, and how many there were.
    waits: dict[str, list[float]] = field(default_factory=dict)
    #: Per cent of one core.
    cpu: dict[str, float] = field(default_factory=dict)
    unserved: int = 0
    retries: int = 0
    judged_per_second: float = 0

    def note(self, name: str, seconds: Iterable[float]) -> None:
        values = list(seconds)
        ranks = [report.percentile(values, percent) * 1e3 for percent in (50, 95, 99)]
        self.waits[name] = [*ranks, len(values)]


class Day:
    def __init__(self, client: Client, server: Server) -> None:
        self.client, self.server, self.figures = client, server, Figures()
        # This takes long, and so comes before any socket that would have to answer pings.
        self.finished = cycle(server.call(players.finished_games, 40))
        self.entrants = players.seats(server, _BURST)
        self.solo = players.movers(client, server, _PLAYERS, players.endless_actions)
        self.alone = players.movers(client, server, 10, players.endless_actions)
        self.hinted = players.movers(client, server, 20, crowd.hinted_actions)
        self.visitors = Visitors(client, server)

    def run(self) -> None:
        lone = [crowd.moving(self.alone, every=0.2)]
        self._waits("moves, quiet", self.alone, 10, lone)
        for name, ask, number in [
            ("a burst", lambda: self.visitors.view("/"), _BURST),
            ("30 logins", self.visitors.log_in, _LOGINS_AT_ONCE),
        ]:
            self._burst(f"{name} alone", ask, number, self.alone, lone)
        self._start("a start alone", self.alone, lone)

        works, movers = self._add_each_kind()
        self.visitors.pages.clear()
        before = self.server.cpu_seconds_in_all()
        self._waits("moves, the day", movers, _SECONDS, works)
        self.figures.cpu["the day"] = (self.server.cpu_seconds_in_all() - before) / _SECONDS * 100
        self.figures.note("pages, the day", (f.seconds for f in self.visitors.pages if f.status))
        self._burst("a burst in the day", lambda: self.visitors.view("/"), _BURST, movers, works)
        self._start("a start in the day", movers, works)
        self._judge(movers, works)
        self.figures.retries = sum(mover.retries for mover in movers)

    def _start(self, name: str, movers: list[Mover], works: list[Work]) -> None:
        """A tournament starts, and all its entrants come at once."""
        made, seats = self.server.call(players.tournament, 3), iter(self.entrants)
        self._burst(name, lambda: self.visitors.enter(made, next(seats)), _BURST, movers, works)

    def _judge(self, movers: list[Mover], works: list[Work]) -> None:
        """The day goes on while all its results so far are judged at once, as after an upgrade."""
        with ThreadPoolExecutor(1) as pool:
            at = time.time() + _SECONDS_ALONE  # By then the process that asks has started.
            speed = pool.submit(self.server.call, players.judge_again, at)
            crowd.run_for(self.client, _SECONDS_ALONE, works)
            self._waits("moves, judging in the day", movers, 2 * _SECONDS, works, speed.done)
        self.figures.judged_per_second = speed.result()

    def _add_each_kind(self) -> tuple[list[Work], list[Mover]]:
        """Adds each kind of work, and notes how much CPU time it adds."""
        client, port, cpu = self.client, self.server.port, self.figures.cpu
        # Stagger the games, so that their results do not all come in the same second.
        for start in range(0, _PLAYERS, 10):
            players.flat_out(client, self.solo[start:], 1)
        solo = crowd.moving(self.solo)
        cpu["idle"] = idle = self._cpu()
        others = {
            "pages": Work(_PAGES, self.visitors.view),
            "logins": Work(_LOGINS, self.visitors.log_in),
            "hints": crowd.moving(self.hinted, every=len(self.hinted) / _HINTS),
            "analyses": Work(_ANALYSES, lambda: self.visitors.analyse(next(self.finished))),
        }
        for name, work in others.items():
            # Measure at a higher rate than the day's, or a few seconds would hold too few requests.
            times = max(1, 3 / work.per_second)
            cpu[name] = (self._cpu(Work(work.per_second * times, work.step)) - idle) / times
        cpu["players"] = (playing := self._cpu(solo)) - idle
        for mover, size in zip(self.solo, _AUDIENCES, strict=False):
            players.spectators(client, port, mover.path, size)
        cpu["spectators"] = (watched := self._cpu(solo)) - playing
        players.spectators(client, port, "/ws/lobby/", _LOBBY)
        cpu["lobby"] = self._cpu(solo) - watched
        resting = self._cpu()
        racers = crowd.racers(client, self.server, _RACES, 4)
        cpu["races"] = self._cpu(racing := crowd.moving(racers)) - resting
        return [solo, racing, *others.values()], self.solo + racers

    def _cpu(self, *works: Work) -> float:
        before = self.server.cpu_seconds_in_all()
        crowd.run_for(self.client, _SECONDS_ALONE, works)
        self.client.run_until(self.visitors.are_answered)
        return (self.server.cpu_seconds_in_all() - before) / _SECONDS_ALONE * 100

    def _waits(
        self,
        name: str,
        movers: list[Mover],
        seconds: float,
        works: list[Work],
        until: Callable[[], bool] | None = None,
    ) -> None:
        for mover in movers:
            mover.waits.clear()
        crowd.run_for(self.client, seconds, works, until)
        self.client.run_until(lambda: all(mover.is_ready for mover in movers))
        self.figures.note(name, (wait for mover in movers for wait in mover.waits))

    def _burst(
        self,
        name: str,
        ask: Callable[[], Fetch],
        number: int,
        movers: list[Mover],
        works: list[Work],
    ) -> None:
        fetches, began = [ask() for _ in range(number)], time.monotonic()

        def is_over() -> bool:
            return all(fetch.status for fetch in fetches)

        self._waits(f"moves, {name}", movers, _LONGEST_BURST, works, is_over)
        self.client.run_until(is_over, seconds=began + 300 - time.monotonic())
        self.figures.note(f"answers, {name}", (fetch.seconds for fetch in fetches))
        self.figures.unserved += sum(fetch.status not in (200, 201, 302) for fetch in fetches)


def measure(*, postgres: bool, workers: int) -> Figures:
    arguments = ["--workers", str(workers)] if workers > 1 else []
    site = kingsite(
        *arguments,
        postgres=postgres,
        KINGSITE_RATE_LIMITS="on",
        KINGSITE_TRUSTED_PROXIES="127.0.0.1",
    )
    with site as server, contextlib.closing(Client()) as client:
        day = Day(client, server)
        day.run()
        return day.figures


def show(title: str, figures: Figures) -> None:
    rows = [[name, *row] for name, row in figures.waits.items()]
    report.table([title, "p50, ms", "p95", "p99", "number"], rows)
    report.table(["", *figures.cpu], [["% of a core", *figures.cpu.values()]])
    _, quiet95, quiet99, _ = figures.waits["moves, quiet"]
    alone = ("a burst alone", "30 logins alone", "a start alone")
    for name in (*alone, "a burst in the day", "a start in the day"):
        report.target(f"p95 in {name}", figures.waits[f"moves, {name}"][1] / quiet95, at_most=10)
    report.target("p99 in the day", figures.waits["moves, the day"][2] / quiet99, at_most=5)
    judging = figures.waits["moves, judging in the day"][2]
    report.target("p99 while judging in the day", judging / quiet99, at_most=5)
    report.target("results judged a second", figures.judged_per_second, at_least=_RESULTS)
    report.target("visitors turned away", figures.unserved, at_most=0)
    report.target("moves sent again", figures.retries, at_most=0)


def run() -> None:
    for postgres in (False, True):
        for workers in (1, 2):
            figures = measure(postgres=postgres, workers=workers)
            show(f"{'PostgreSQL' if postgres else 'SQLite'}, {workers} worker(s)", figures)
