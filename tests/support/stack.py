"""Which servers the suite runs on: none, or with `STACK=postgres` PostgreSQL and Redis."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from hashlib import sha256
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


def _run(*module_and_arguments, start_from=None, **env):
    """Runs a module on a new data directory, and returns the path of the SQLite file there."""
    database = Path(tempfile.mkdtemp(dir=FOLDER), "kingsite.sqlite3")
    if start_from:
        shutil.copy(start_from, database)
    env = plain_environment(KINGSITE_DATA=str(database.parent), **env)
    command = [sys.executable, "-m", *module_and_arguments]
    subprocess.run(command, env=env, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    return database


@cache
def migrated_sqlite():
    """A database to copy, with empty tables.

    Migrating takes seconds, so the file is kept until a migration or a pinned library changes.
    """
    sources = [*sorted(ROOT.glob("*/migrations/*.py")), ROOT / "requirements.txt"]
    digest = sha256(b"".join(path.name.encode() + path.read_bytes() for path in sources))
    kept = ROOT / ".pytest_cache/migrated" / f"{digest.hexdigest()}.sqlite3"
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        # In two steps, so that another test process never copies half a file.
        draft = kept.with_suffix(f".{os.getpid()}")
        shutil.copy(_run("kingsite", "migrate"), draft)
        draft.replace(kept)
    return kept


@cache
def prepared_sqlite():
    """A database to copy, with its stocks of fair deals filled."""
    return _run("tests.support.prepare", start_from=migrated_sqlite())


@cache
def prepared_postgres():
    _run("tests.support.prepare", DATABASE_URL=(url := postgres().new_database()))
    return url


def full_environment(*, empty=False):
    """The variables for one more site on PostgreSQL and Redis, with data of its own."""
    redis = _closed_at_exit(Redis())
    database = postgres().new_database(copy_of=None if empty else prepared_postgres())
    return {"DATABASE_URL": database, "REDIS_URL": redis.url}


def environment(*, empty=False):
    return full_environment(empty=empty) if FULL else {}
