import sys
from types import SimpleNamespace

import pytest
from django.test import Client
from django.urls import get_resolver

from game.refusals import Refusal
from game.runtime import limits, redis
from tests.support.programs import wait_for
from tests.support.stack import ROOT


def allowed(limit, asker):
    try:
        limits.spend(limit, asker)
    except Refusal as refusal:
        assert refusal.code == "too_fast"  # noqa: PT017
        return False
    return True


def test_a_burst_is_allowed_and_each_asker_has_their_own():
    hourly = limits.Limit("test", per_second=1 / 3600, burst=3)
    assert [allowed(hourly, "ada") for _ in range(5)] == [True] * 3 + [False] * 2
    assert allowed(hourly, "bob")


def test_an_allowance_grows_back():
    limit = limits.Limit("test", per_second=20, burst=2)
    assert not all(allowed(limit, "ada") for _ in range(1000))
    assert wait_for(lambda: allowed(limit, "ada"))


def test_limits_can_be_switched_off(settings):
    settings.KINGSITE_RATE_LIMITS = False
    assert all(allowed(limits.ACTIONS, "ada") for _ in range(1000))


@pytest.mark.django_db
def test_as_many_new_guests_come_from_one_address_as_the_docs_say(monkeypatch):
    # No allowance grows back meanwhile.
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: 1.0))
    monkeypatch.setattr(redis, "attempt", lambda command: None)
    paths = ["/api/v1/games", "/games/"] * 151
    admitted = [Client().post(path, content_type="text/plain").status_code < 400 for path in paths]
    assert admitted == [True] * 300 + [False] * 2


def test_the_docs_have_every_limit_with_its_numbers():
    get_resolver().url_patterns  # noqa: B018 - it imports every module that has a limit
    modules = [module for name, module in sys.modules.items() if name.startswith("game.")]
    found = {it for module in modules for it in vars(module).values() if type(it) is limits.Limit}
    assert limits.NEW_GUESTS in found
    page = (ROOT / "docs/settings.md").read_text()

    def in_words(limit):
        spans = {"a second": 1, "a minute": 60, "an hour": 3600}
        rates = {span: round(limit.per_second * seconds, 6) for span, seconds in spans.items()}
        span = next(span for span, rate in rates.items() if rate >= 1)
        return f"| {limit.burst:,} at once, then {rates[span]:g} {span}"

    assert [(it.name, in_words(it)) for it in found if in_words(it) not in page] == []
