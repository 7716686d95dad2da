"""Fixtures for all tests. Use `db` or `client` without a server, and `site` for the real one."""

import contextlib
import shutil
import subprocess
import sys

import pytest
from django.core.cache import caches
from django.db import connection
from django.utils import translation
from hypothesis import settings

from game.advisor import asking
from game.runtime import limits, redis
from game.watching import room
from tests.support import programs, stack
from tests.support.games import account
from tests.support.groups import LocalVisitor, stock_fair_seeds
from tests.support.programs import plain_environment
from tests.support.site import ROOT, Site

pytest_plugins = ["tests.support.browser"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

collect_ignore = ["site/test_sqlite_plans.py"] if stack.FULL else []


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, pytest-django is given a database that is migrated already."""
    if not stack.FULL:
        shutil.copy(stack.migrated_sqlite(), connection.settings_dict["TEST"]["NAME"])
    return not stack.FULL


@pytest.fixture(autouse=True)
def _forget_the_last_test():
    for cache in caches.all():
        cache.clear()
    limits._local_bucket.cache_clear()
    room._live_games_in.cache_clear()
    redis.attempt(lambda client: client.flushall())
    translation.activate("en")


@pytest.fixture(autouse=True)
def _patient_with_the_advisor(monkeypatch):
    """In tests, the advisor starts only when it is first asked, which a busy machine delays."""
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


@pytest.fixture
def kingsite(tmp_path):
    """Runs the command with a data directory of its own. Keywords are environment variables."""

    def run(*arguments, **env):
        env = plain_environment(**{"KINGSITE_DATA": str(tmp_path / "data"), **env})
        command = Site.command(*map(str, arguments))
        return subprocess.run(
            command, env=env, cwd=ROOT, capture_output=True, text=True, timeout=200
        )

    return run


@pytest.fixture
def start_sites_from(monkeypatch):
    """Has this test's sites run a script in place of the `kingsite` command."""

    def use(script):
        command = staticmethod(lambda *arguments: [sys.executable, "-c", script, *arguments])
        monkeypatch.setattr(Site, "command", command)

    return use


@pytest.fixture
def borrow_site(django_db_blocker):
    """Lends a module's own sites to one test, as `site` does with the shared one."""
    lent = []

    def lend(site):
        lent.append((site, len(site.log)))
        return site

    with django_db_blocker.unblock():
        yield lend
    for site, seen in lent:
        site.close_clients()
        assert "Traceback" not in site.log[seen:], site.log[seen:]


@pytest.fixture
def people():
    """The accounts ada, bob and cy, in the test's own process."""
    stock_fair_seeds()
    return [LocalVisitor(account(name)) for name in ("ada", "bob", "cy")]
