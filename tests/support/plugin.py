"""Which tests a run takes, and what a skip means. `docs/testing.md` has the overview."""

import gc
import json
import os
from collections import defaultdict
from pathlib import Path

import pytest

from tests.support import stack
from tests.support.programs import MissingProgram

# The advisor's matrices are too small for threads, which would only take CPU from other tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# With Python's default of 700, collecting garbage is a large part of importing and of short tests.
gc.set_threshold(50_000)

#: A test gets each mark of which it uses a fixture, directly or through another one.
_MARKED_FIXTURES = {
    "browser": {"browser", "firefox", "webkit"},
    "server": {"site", "make_site", "start_sites_from", "borrow_site", "kingsite", "redis_server"},
}
#: The code that these test uses neither a database nor Redis.
_WITHOUT_DATABASE = (
    "docs/",
    "game/engine/",
    "tests/engine/",
    "tests/js/",
    "tests/advisor/test_training.py",
)
#: The slowest files, which are begun first so that none keeps a run waiting at its end.
_SLOWEST = (
    "tests/site/test_browser_layout.py",
    "tests/site/test_spoilers.py",
    "tests/releases/test_restore.py",
    "tests/hosting/test_automatic_backups.py",
    "tests/hosting/test_backups.py",
    "tests/releases/test_data.py",
    "tests/play/test_firefox_and_webkit.py",
    "tests/hosting/test_faults.py",
    "tests/hosting/test_two_servers.py",
    "tests/hosting/test_workers.py",
    "tests/races/test_browser.py",
    "tests/site/test_browser_pages.py",
    "tests/play/test_browser_whole_games.py",
    "tests/play/test_browser_access.py",
    # These are the slowest of `make test-quick`.
    "tests/site/test_odd_requests.py",
    "tests/advisor/test_training.py",
    "tests/site/test_kinds.py",
    "tests/support/test_plugin.py",
)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skip as a failure")
    parser.addoption(
        "--ledger",
        type=Path,
        metavar="FILE",
        help="note each test that passes in FILE, and leave out those that it has already",
    )


def pytest_configure(config):
    if config.option.no_skips:
        config.pluginmanager.register(NoSkips())
    if config.option.ledger:
        config.pluginmanager.register(Ledger(config))


def pytest_itemcollected(item):
    for mark, fixtures in _MARKED_FIXTURES.items():
        if not fixtures.isdisjoint(getattr(item, "fixturenames", ())):
            item.add_marker(mark)


def pytest_collection_modifyitems(items):
    """Slow files go first, so that the quick ones fill the gaps at the end."""
    with_server = {item.path for item in items if item.get_closest_marker("server")}
    items.sort(
        key=lambda it: (not it.nodeid.startswith(_SLOWEST), it.path not in with_server, it.path)
    )


def pytest_collection_finish():
    """What has been imported stays until the end, so the garbage collector need not look at it."""
    gc.freeze()


def depends_on_stack(item):
    """Whether CI must run this test on both stacks.

    A browser test need not, as a page sees only the protocol, which is tested on both.
    """
    if item.get_closest_marker("both_stacks"):
        return True
    marked = item.get_closest_marker("one_stack") or item.get_closest_marker("browser")
    return not (marked or item.nodeid.startswith(_WITHOUT_DATABASE))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    """A missing program skips the test, and says how to install it."""
    if call.excinfo and call.excinfo.errisinstance(MissingProgram):
        try:
            pytest.skip(str(call.excinfo.value))
        except pytest.skip.Exception:
            call.excinfo = pytest.ExceptionInfo.from_current()
    return (yield)


class NoSkips:
    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self):
        return self._failed_if_skipped((yield))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_make_collect_report(self):
        return self._failed_if_skipped((yield))

    @staticmethod
    def _failed_if_skipped(report):
        if report.skipped:
            report.outcome, report.longrepr = "failed", f"No test may skip: {report.longrepr}"
            # With this, pytest would show the failure but not count it.
            vars(report).pop("wasxfail", None)
        return report


class Ledger:
    """Records which tests have passed, so that each later run takes all the others."""

    def __init__(self, config):
        self._file = config.option.ledger
        # With xdist, all reports come to the main process too.
        self._writes = not hasattr(config, "workerinput")
        #: By test, the stacks on which earlier runs passed it.
        self._stacks = json.loads(self._file.read_text()) if self._file.exists() else {}
        self._outcomes = defaultdict(list)

    def pytest_collection_modifyitems(self, config, items):
        config.hook.pytest_deselected(items=[item for item in items if self._is_done(item)])
        items[:] = [item for item in items if not self._is_done(item)]

    def _is_done(self, item):
        stacks = self._stacks.get(item.nodeid, [])
        return stack.NAME in stacks if depends_on_stack(item) else bool(stacks)

    def pytest_runtest_logreport(self, report):
        self._outcomes[report.nodeid].append(report.outcome)

    def pytest_sessionfinish(self):
        if self._writes:
            for test, outcomes in self._outcomes.items():
                # Its set-up, the test itself, and its tear-down.
                if len(outcomes) >= 3 and set(outcomes) == {"passed"}:
                    self._stacks.setdefault(test, []).append(stack.NAME)
            self._file.write_text(json.dumps(self._stacks))
