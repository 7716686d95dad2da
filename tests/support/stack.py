"""Which servers the suite runs on: none, or with `STACK=postgres` PostgreSQL and Redis."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from pathlib import Path

from tests.support.programs import Postgres, Redis

NAME = os.environ.get("STACK") or "sqlite"
if NAME not in ("sqlite", "postgres"):
    raise SystemExit(f"STACK must be sqlite or postgres, not {NAME!r}")
FULL = NAME == "postgres"

FOLDER = Path(tempfile.mkdtemp(prefix="kingsite-tests-"))
atexit.register(shutil.rmtree, FOLDER, ignore_errors=True)


def _closed_at_exit(server):
    atexit.register(server.close)
    return server


@cache
def postgres():
    return _closed_at_exit(Postgres())


def full_environment():
    """The variables for one more site on PostgreSQL and Redis, with data of its own."""
    return {"DATABASE_URL": postgres().new_database(), "REDIS_URL": _closed_at_exit(Redis()).url}


def environment():
    return full_environment() if FULL else {}
