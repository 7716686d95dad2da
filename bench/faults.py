"""Rounds of faults under load: nothing is lost, and memory and connections stay level.

It runs for two minutes, or for MINUTES. One socket says nothing all that time.
"""

import asyncio
import contextlib
import os
import statistics
import subprocess
import sys
import time
from typing import Any

import django
import redis

from bench.harness import report
from tests.plays import WON, message_of
from tests.support.programs import MissingProgram

_COLUMNS = ["memory, MB", "open files", "threads", "PostgreSQL connections", "Redis connections"]


def run() -> None:
    # The drill gets a process of its own, as it needs Django with the tests' settings.
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    subprocess.run([sys.executable, "-m", __name__], env=env, check=True)


def _drill() -> None:
    django.setup()
    from tests.support.drill import Drill, Stage

    end = time.monotonic() + 60 * float(os.environ.get("MINUTES", "2"))
    samples: list[list[float]] = []
    with contextlib.closing(Stage()) as stage:
        visitor = stage.site.guest()
        path = f"games/{visitor.start(WON['seed'])['id']}"
        with stage.site.only(stage.survivor):
            quiet = visitor.socket(path, ping_interval=None)

        def after_round() -> bool:
            samples.append(_sample(stage))
            return time.monotonic() < end or len(samples) < 4

        drill = Drill(stage, players=10, spectators=4)
        asyncio.run(drill.run(after_round))
        quiet.send(message_of(WON["steps"][0], 0))
        quiet.state(1)

    print(
        f"{len(samples)} rounds, {len(drill.acknowledged):,} acknowledged moves, "
        f"{len(drill.seen):,} spectators, {drill.refusals['unavailable']:,} refusals as "
        "unavailable. Nothing was lost, and the quiet socket is still open."
    )
    count = len(samples)
    quarters = [
        [statistics.median(column) for column in zip(*part, strict=True)]
        for part in (samples[count * n // 4 : count * (n + 1) // 4] for n in range(4))
    ]
    report.table(["quarter", *_COLUMNS], [[n, *row] for n, row in enumerate(quarters, 1)])
    # The first quarter is for caches to fill.
    report.target("memory, last quarter to second", quarters[3][0] / quarters[1][0], at_most=1.1)


def _sample(stage: Any) -> list[float]:
    """Measures the worker that is never killed, PostgreSQL and Redis."""
    worker = stage.survivor
    [(postgres,)] = stage.sql("SELECT count(*) FROM pg_stat_activity WHERE datname IS NOT NULL")
    with redis.from_url(stage.redis.url) as client:
        clients = len(client.client_list())
    return [
        worker.memory_info().rss / 1e6,
        worker.num_fds(),
        worker.num_threads(),
        postgres,
        clients,
    ]


if __name__ == "__main__":
    try:
        _drill()
    except MissingProgram as error:
        print(f"Not run: {error}")
