"""Opening and migrating the database, for commands."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.core.management.commands.migrate import Command as PlainMigrate
from django.db import Error, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.utils import ConnectionHandler

from kingsite import files
from kingsite.database import versions

_MIGRATION_LOCK = int.from_bytes(b"kingsite")
_QUIETLY: dict[str, Any] = {"interactive": False, "verbosity": 0, "skip_checks": True}
_has_lock = ContextVar("has_lock", default=False)


@contextlib.contextmanager
def one_line_errors() -> Iterator[None]:
    """Connects, and turns any database error into one line that names the setting to check."""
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
    connection.ensure_connection()
    with contextlib.ExitStack() as stack:
        if connection.vendor == "sqlite":
            database: Any = connection
            stack.callback(setattr, database, "transaction_mode", database.transaction_mode)
            database.transaction_mode = "DEFERRED"
        stack.enter_context(transaction.atomic())
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        yield


def migrate(*, is_backed_up: bool = False) -> None:
    """Brings the site's database up to date, after a backup."""
    check_encoding()
    versions.refuse_newer()
    if versions.is_behind():
        call_command("migrate", **_QUIETLY, is_backed_up=is_backed_up)


def migrate_scratch() -> None:
    call_command(PlainMigrate(), **_QUIETLY)


def check_encoding() -> None:
    """Requires UTF8. In other encodings, some names cannot be stored or count as too long."""
    if connection.vendor == "postgresql":
        connection.ensure_connection()
        encoding = connection.connection.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise CommandError(
                f"DATABASE_URL: the database has the encoding {encoding}. Make one with "
                "`createdb --encoding UTF8 --template template0`, and restore any backup into that"
            )


def migrate_to(names: set[str]) -> Apps:
    """Applies these migrations to an empty database. Returns the models as they then are."""
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    wanted = {
        key for node in graph.nodes if ".".join(node) in names for key in graph.forwards_plan(node)
    }
    plan = executor.migration_plan(graph.leaf_nodes())
    plan = [step for step in plan if (step[0].app_label, step[0].name) in wanted]
    return executor.migrate(None, plan).apps


def models_as_stored() -> Apps:
    """The models as the database has them, which may be before a migration of this version."""
    loader = MigrationLoader(connection)
    return loader.project_state(
        [key for key in loader.graph.nodes if key in loader.applied_migrations]
    ).apps


@contextlib.contextmanager
def scratch() -> Iterator[str]:
    """Yields the alias of an empty SQLite database in a private, temporary folder."""
    with files.scratch_folder(settings.KINGSITE_DATA) as folder:
        database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": f"{folder}/db"}
        database["OPTIONS"] = {"init_command": "PRAGMA synchronous=OFF"}
        connections["scratch"] = ConnectionHandler({"default": database})["default"]
        with contextlib.closing(connections["scratch"]):
            yield "scratch"


@contextlib.contextmanager
def as_default(alias: str) -> Iterator[None]:
    """Makes `alias` the default database, so that no data migration can reach the site's."""
    site, connections["default"] = connections["default"], connections[alias]
    try:
        with one_line_errors():
            yield
    finally:
        connections["default"] = site


def require_current() -> None:
    versions.require_site()
    if versions.is_behind():
        raise CommandError("the database is from an older version: run `kingsite migrate` first")


@contextlib.contextmanager
def current_site() -> Iterator[None]:
    """For a command that needs a site whose tables are up to date."""
    with one_line_errors():
        require_current()
        yield


@contextlib.contextmanager
def exclusive_lock() -> Iterator[None]:
    """Waits for any other migration, backup or restore of the site, on any host. It can nest."""
    with contextlib.nullcontext() if _has_lock.get() else _lock():
        before = _has_lock.set(True)
        try:
            yield
        finally:
            _has_lock.reset(before)


@contextlib.contextmanager
def _lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with (settings.KINGSITE_DATA / "migration.lock").open("w") as lock:
            locks.lock(lock, locks.LOCK_EX)
            yield
        return
    import psycopg  # Slow to import.

    # The lock gets its own connection: behind a pooler, only a transaction keeps its session.
    with (
        connection.wrap_database_errors,
        psycopg.connect(**connection.get_connection_params()) as own,
    ):
        # Many providers end an idle transaction, and this one is idle until the work is done.
        own.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        own.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        yield
