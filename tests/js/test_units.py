"""Runs the scripts' unit tests, as `npm test` does."""

import subprocess
from pathlib import Path

import pytest

from tests.support.programs import find


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda p: p.name
)
def test_units(file):
    node = find("node", package="nodejs npm")
    run = subprocess.run([node, "--test", file], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
