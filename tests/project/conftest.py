import subprocess
import sys

import pytest

from tests.support.programs import plain_environment
from tests.support.site import ROOT, Site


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
def using(django_db_blocker):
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
