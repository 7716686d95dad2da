"""Opening and migrating the database, for commands."""

import contextlib
import tempfile
from collections.abc import Iterator
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import Error, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.utils import ConnectionHandler

_MIGRATION_LOCK = int.from_bytes(b"kingsite")


@contextlib.contextmanager
def plain_errors() -> Iterator[None]:
    """Connects, and makes any failure of the database one line that names its setting."""
    try:
        connection.ensure_connection()
        yield
    except Error as error:
        name = "KINGSITE_DATA" if connection.vendor == "sqlite" else "DATABASE_URL"
        cause = str(error).partition("\n")[0]
        raise CommandError(f"{name}: cannot use the database: {cause}") from error
    finally:
        connection.close()
        if close_pool := getattr(connection, "close_pool", None):
            close_pool()


@contextlib.contextmanager
def snapshot() -> Iterator[None]:
    """A transaction that reads the site as of one moment, and holds up no writer."""
    require_current()
    if connection.vendor == "sqlite":
        connection.transaction_mode = "DEFERRED"  # type: ignore[attr-defined]
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def migrate() -> None:
    """Of several servers that start at once, one migrates and the others wait for it."""
    check_encoding()
    with _alone():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def check_encoding() -> None:
    """In any other, some names cannot be stored, or count as too long."""
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        encoding = connection.connection.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise CommandError(
                f"DATABASE_URL: the database has the encoding {encoding}. Make one with "
                "`createdb --encoding UTF8 --template template0`, and restore any backup into that"
            )


def migrate_to(names: set[str]) -> Apps:
    """Gives an empty database these migrations and all before them. Returns the models as then."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    wanted = {
        key for node in graph.nodes if ".".join(node) in names for key in graph.forwards_plan(node)
    }
    plan = executor.migration_plan(graph.leaf_nodes())
    plan = [step for step in plan if (step[0].app_label, step[0].name) in wanted]
    return executor.migrate(None, plan).apps


def known() -> set[str]:
    """The migrations of this version, as in "game.0001_initial"."""
    return set(map(".".join, MigrationLoader(None).disk_migrations))


def applied() -> set[str]:
    """Without those of apps that are no longer installed."""
    loader = MigrationLoader(connection)
    return {".".join(key) for key in loader.applied_migrations if key[0] in loader.migrated_apps}


@contextlib.contextmanager
def scratch() -> Iterator[str]:
    """The alias of an empty SQLite database. It is on disk, as private as the site's own."""
    with tempfile.TemporaryDirectory(dir=settings.KINGSITE_DATA, prefix="scratch-") as folder:
        database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{folder}/db"}
        database["OPTIONS"] = {"init_command": "PRAGMA synchronous=OFF"}
        connections["scratch"] = ConnectionHandler({"default": database})["default"]
        with contextlib.closing(connections["scratch"]):
            yield "scratch"


@contextlib.contextmanager
def as_default(alias: str) -> Iterator[None]:
    """So that a data migration that names no database cannot reach the site's."""
    site, connections["default"] = connections["default"], connections[alias]
    try:
        with plain_errors():
            yield
    finally:
        connections["default"] = site


def require_current() -> None:
    executor = MigrationExecutor(connection)
    if not executor.loader.applied_migrations:
        name = connection.settings_dict["NAME"]
        raise CommandError(
            f"there is no site in {name}: check KINGSITE_DATA and DATABASE_URL, or serve it first"
        )
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("the database is from an older version: use that one, or migrate first")


@contextlib.contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with (settings.KINGSITE_DATA / "migration.lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)
            yield
        return
    import psycopg  # Slow to import.

    # In a transaction on a connection of its own: behind a pooler, only that keeps its session.
    with (
        connection.wrap_database_errors,
        psycopg.connect(**connection.get_connection_params()) as own,
    ):
        own.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        yield
