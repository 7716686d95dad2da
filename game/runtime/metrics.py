"""The metrics that a process keeps for Prometheus."""

import contextlib
import logging
import time
from collections.abc import Iterator
from functools import cache

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from game.refusals import Refusal

disable_created_metrics()

SOCKETS = Gauge("kingsite_sockets", "Open sockets.")
DROPPED_READERS = Counter("kingsite_dropped_readers", "Sockets dropped for taking nothing.")
_ERRORS = Counter("kingsite_errors", "Faults that were logged. An outage is not one.")
_ACTIONS = Counter("kingsite_actions", "Actions, stored or refused.", ["via", "answer"])
_LATENCY = Histogram(
    "kingsite_action_seconds",
    "From reading an action to having stored it.",
    buckets=[0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5],
)
_counter = cache(_ACTIONS.labels)


@contextlib.contextmanager
def action(via: str) -> Iterator[None]:
    began = time.perf_counter()
    try:
        yield
    except Refusal as refusal:
        _counter(via, refusal.code.value).inc()
        raise
    _counter(via, "stored").inc()
    _LATENCY.observe(time.perf_counter() - began)


class ErrorCounter(logging.Handler):
    """Counts every error that is logged, so that the metric and the log always agree."""

    #: A timer stores this count later, because the error may have broken the transaction.
    unstored = 0

    def emit(self, record: logging.LogRecord) -> None:
        ErrorCounter.unstored += 1
        _ERRORS.inc()
