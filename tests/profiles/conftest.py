from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from tests.support.lives import SEED


@pytest.fixture
def one_deal(db, monkeypatch):
    """Every sealed deal is the one that `won_with` wins."""
    for source in (
        "game.play.mode.new_sealed_seed",
        "game.play.seeds.ask",
        "game.daily.mode.take_contest_seed",
        "game.races.starting.take_contest_seed",
    ):
        monkeypatch.setattr(source, lambda *_: SEED)


@pytest.fixture
def clock(db, monkeypatch):
    """Sets the server's clock to noon on a day of March 2026, at first the 10th.

    It runs on by a millisecond at each reading, so that no two results have the same time.
    """
    now = None

    def read():
        nonlocal now
        now += timedelta(milliseconds=1)
        return now

    def set_clock(day, **later):
        nonlocal now
        now = datetime(2026, 3, 1, 12, tzinfo=UTC) + timedelta(days=day - 1, **later)

    set_clock(10)
    monkeypatch.setattr(timezone, "now", read)
    return set_clock
