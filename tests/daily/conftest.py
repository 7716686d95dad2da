from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.support.prepare import contest_seeds


@pytest.fixture
def march(db, monkeypatch):
    """Sets the server's clock to a day and hour of March 2026, at first to noon on the 10th.

    Days after the 31st are in April. The days get the known contest deals, in their order.
    """
    seeds = iter(contest_seeds())
    monkeypatch.setattr("game.daily.mode.take_contest_seed", lambda: next(seeds))

    def set_clock(day, hour=12):
        now = datetime(2026, 3, 1, hour, tzinfo=UTC) + timedelta(days=day - 1)
        monkeypatch.setattr(timezone, "now", lambda: now)

    set_clock(10)
    return set_clock
