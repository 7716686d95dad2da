"""What CI relies on: how a run skips, and that a series of runs leaves no test out."""

import re
import subprocess
import sys

import pytest

from tests.support.programs import plain_environment
from tests.support.site import ROOT

pytestmark = pytest.mark.one_stack("these runs use no database")

MISSING = """
import pytest
from tests.support.programs import find

@pytest.fixture(scope="module")
def program():
    return find("no-such-program", package="its-package")

def test_in_the_test(): find("no-such-program", package="its-package")
def test_in_a_fixture(program): pass
def test_in_the_same_fixture(program): pass
"""

MIXED = """
import os, pytest

@pytest.fixture
def browser(): pass
@pytest.fixture
def window(browser): pass
@pytest.fixture
def untidy():
    yield
    assert "LATER" in os.environ

def test_plain(): pass
def test_page(window): pass
@pytest.mark.both_stacks
def test_journey(window): pass
@pytest.mark.one_stack
def test_own_servers(): pass
@pytest.mark.skipif("LATER" not in os.environ, reason="not yet")
def test_skipped(): pass
def test_untidy(untidy): pass
"""


@pytest.fixture
def run(tmp_path):
    """Runs pytest on a module with this source, and this project's plugin alone."""

    def run_module(source, *options, **env):
        (tmp_path / "test_it.py").write_text(source)
        command = [sys.executable, "-m", "pytest", "-p", "tests.support.plugin", "-rA", *options]
        env = plain_environment(PYTHONPATH=str(ROOT), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", **env)
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return run_module


def passed(finished):
    return set(re.findall(r"^PASSED test_it.py::test_(\w+)", finished.stdout, re.MULTILINE))


def test_a_missing_program_skips_its_tests_and_one_line_says_how_to_install_it(run):
    finished = run(MISSING)
    assert finished.returncode == 0, finished.stdout
    assert re.search(r"SKIPPED \[3\].*no-such-program is missing.*its-package", finished.stdout)


@pytest.mark.parametrize(
    "source",
    [
        MISSING,
        "import pytest; pytest.importorskip('no_such_module')",
        "import pytest\n@pytest.mark.xfail\ndef test_it(): assert False",
    ],
    ids=["program", "module", "xfail"],
)
def test_no_kind_of_skip_passes_where_none_may(run, source):
    finished = run(source, "--no-skips")
    assert finished.returncode in (pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.INTERRUPTED)
    assert "No test may skip" in finished.stdout


def test_with_a_ledger_each_run_takes_what_is_still_to_be_shown(run):
    options = ("--ledger=ledger", "-p", "xdist.plugin", "--numprocesses=1")
    assert passed(run(MIXED, *options)) == {"plain", "page", "journey", "own_servers", "untidy"}
    assert passed(run(MIXED, *options, LATER="1")) == {"skipped", "untidy"}
    on_postgres = passed(run(MIXED, *options, LATER="1", STACK="postgres"))
    assert on_postgres == {"plain", "journey", "skipped", "untidy"}
