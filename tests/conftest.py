"""Fixtures for all tests. Use `db` or `client` without a server, and `site` for the real one."""

import contextlib

import pytest
from django.core.cache import cache
from django.utils import translation
from hypothesis import settings

from game.advisor import asking
from game.runtime import limits, redis
from tests.support import programs, stack
from tests.support.site import Site

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

collect_ignore = ["selectors/test_sqlite_plans.py"] if stack.FULL else []


@pytest.fixture(autouse=True)
def _forget_the_last_test():
    cache.clear()
    limits._buckets.clear()
    redis.attempt(lambda client: client.flushall())
    translation.activate("en")


@pytest.fixture(autouse=True)
def _patient_with_the_advisor(monkeypatch):
    """Here it starts with the first question, and at its low priority a busy machine starves it."""
    monkeypatch.setattr(asking, "_LONGEST_WAIT", 120)


@pytest.fixture(scope="session")
def _shared_site():
    with contextlib.closing(Site()) as site:
        yield site


@pytest.fixture
def site(_shared_site, django_db_blocker):
    """The running site that tests share, with rate limits off. The ORM reads its database."""
    seen = len(_shared_site.log)
    with django_db_blocker.unblock(), _shared_site.database():
        yield _shared_site
    _shared_site.close_clients()
    assert "Traceback" not in _shared_site.log[seen:], _shared_site.log[seen:]


@pytest.fixture
def make_site(django_db_blocker):
    """Starts a site for this test alone, as `Site` does. `with site.database():` for the ORM."""
    sites = []

    def make(*arguments, **env):
        sites.append(Site(*arguments, **env))
        return sites[-1]

    with django_db_blocker.unblock():
        yield make
    for site in sites:
        site.close()
    for site in sites:
        assert "Traceback" not in site.log, site.log


@pytest.fixture
def redis_server():
    with contextlib.closing(programs.Redis()) as server:
        yield server
