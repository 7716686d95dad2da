"""Which migrations this version has, which the database has, and whether the two fit."""

from functools import cache

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


class NewerDatabase(CommandError):
    pass


@cache
def known() -> set[str]:
    """The migrations of this version, as in "game.0001_initial"."""
    found = MigrationLoader(None).disk_migrations
    squashed = (key for migration in found.values() for key in migration.replaces)
    return set(map(".".join, [*found, *squashed]))


def applied() -> set[str]:
    return set(map(".".join, MigrationRecorder(connection).applied_migrations()))


def refuse_newer() -> None:
    """This version would serve such a database wrongly, and back up only a part of it."""
    if unknown := applied() - known():
        setting = "KINGSITE_DATA" if connection.vendor == "sqlite" else "DATABASE_URL"
        raise NewerDatabase(
            f"{setting}: the database is from a newer version of Kingsite, which added the "
            f"migration {min(unknown)}. Install that version again, or restore the backup from "
            "before the upgrade into an empty database"
        )


def require_site() -> None:
    if not applied():
        name = connection.settings_dict["NAME"]
        raise CommandError(
            f"there is no site in {name}: check KINGSITE_DATA and DATABASE_URL, or serve it first"
        )
    refuse_newer()


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
