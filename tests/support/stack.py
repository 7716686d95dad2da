"""Which servers the suite runs on: none, or with `STACK=postgres` PostgreSQL and Redis."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.support.programs import Postgres, Redis, plain_environment

NAME = os.environ.get("STACK") or "sqlite"
if NAME not in ("sqlite", "postgres"):
    raise SystemExit(f"STACK must be sqlite or postgres, not {NAME!r}")
FULL = NAME == "postgres"

ROOT = Path(__file__).parents[2]
FOLDER = Path(tempfile.mkdtemp(prefix="kingsite-tests-"))
atexit.register(shutil.rmtree, FOLDER, ignore_errors=True)


def _closed_at_exit(server):
    atexit.register(server.close)
    return server


@cache
def postgres():
    return _closed_at_exit(Postgres())


def _prepare(**env):
    """Done once and then copied, as it takes three times as long as the rest of a site's start."""
    data = Path(tempfile.mkdtemp(dir=FOLDER))
    env = plain_environment(KINGSITE_DATA=str(data), OPENBLAS_NUM_THREADS="1", **env)
    subprocess.run([sys.executable, "-m", "tests.support.prepare"], env=env, cwd=ROOT, check=True)
    return data


@cache
def prepared_sqlite():
    """A file to copy."""
    return _prepare() / "kingsite.sqlite3"


@cache
def _prepared_postgres():
    _prepare(DATABASE_URL=(url := postgres().new_database()))
    return url


def full_environment(*, empty=False):
    """The variables for one more site on PostgreSQL and Redis, with data of its own."""
    redis = _closed_at_exit(Redis())
    database = postgres().new_database(copy_of=None if empty else _prepared_postgres())
    return {"DATABASE_URL": database, "REDIS_URL": redis.url}


def environment(*, empty=False):
    return full_environment(empty=empty) if FULL else {}
