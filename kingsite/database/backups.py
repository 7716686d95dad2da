"""A backup is a gzipped file with one JSON value on each line. Either database can read it.

It begins with a header. Each model then has an object with its name and fields, and an array for
each row. The last object has the number of rows. Rows are streamed in both directions.
"""

import contextlib
import errno
import gzip
import json
import shutil
import zlib
from collections.abc import Callable, Iterator
from datetime import date, time
from itertools import islice, takewhile
from pathlib import Path
from typing import IO, Any

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import IntegrityError, OperationalError, connection, models, transaction

from game.models import Game, Player
from kingsite import files
from kingsite.database import schema, versions
from kingsite.models import DailyBackup

_FORMAT = "kingsite backup 1"
_BATCH = 1000
_RESERVE = 200 * 2**20
#: The free space is checked each time this many characters have been written.
_CHECK_SPACE_EVERY = 2**18
_LOCK_TRIES = 100
_ERRORS_OF_A_DAMAGED_FILE = (
    OSError,
    EOFError,
    zlib.error,
    ValueError,
    LookupError,
    TypeError,
    ValidationError,
)
#: The backups of version 0.1.0 name only the migrations of `game`, but had these too.
_IMPLIED_MIGRATIONS = {
    "account.0009_emailaddress_unique_primary_email",
    "admin.0003_logentry_add_action_flag_choices",
    "auth.0012_alter_user_first_name_max_length",
    "contenttypes.0002_remove_content_type_name",
    "sessions.0001_initial",
}


def save(path: Path, *, replace: bool) -> int:
    """Writes a snapshot of the site without holding up moves. Returns the number of rows.

    It uses the tables as the database has them, so the version that made them can restore it.
    """
    versions.require_site()
    # The lock keeps a restore out. On PostgreSQL, it would make the snapshot's tables look empty.
    with schema.exclusive_lock(), schema.snapshot():
        versions.refuse_newer()
        files.remove_leftovers(path.parent)
        with (
            files.private_file(path, replace=replace) as packed,
            gzip.open(packed, "wt", compresslevel=4, encoding="ascii") as file,
        ):
            header = {"format": _FORMAT, "migrations": sorted(versions.applied())}
            file.write(_encode(header | {"secret_key": settings.SECRET_KEY}) + "\n")
            unchecked = _CHECK_SPACE_EVERY
            for line in _dump("default", schema.models_as_stored()):
                if unchecked >= _CHECK_SPACE_EVERY:
                    _keep_reserve(path.parent)
                    unchecked = 0
                unchecked += file.write(_encode(line) + "\n")
    return int(line["rows"])


def reserve(folder: Path) -> int:
    """How many bytes a backup leaves free on the disk, so that the site can go on."""
    return min(_RESERVE, shutil.disk_usage(folder).total // 10)


def _keep_reserve(folder: Path) -> None:
    if shutil.disk_usage(folder).free < (least := reserve(folder)):
        raise OSError(errno.ENOSPC, f"it would leave less than {least >> 20} MB of the disk free")


def read(file: IO[str], *, replace: bool, back_up: Callable[[], object]) -> tuple[int, str]:
    """Restores a backup, or changes nothing. Returns its number of rows and its secret key.

    The site is not touched until a scratch database has taken all rows and been migrated. `back_up`
    is called before accounts or games are replaced.
    """
    lines = map(json.loads, file)
    migrations, secret_key = _read_header(lines)
    with schema.scratch() as scratch:
        with schema.as_default(scratch):
            old_apps = schema.migrate_to(migrations)
            try:
                with transaction.atomic():
                    _load_all(lines, old_apps)
            except (*_ERRORS_OF_A_DAMAGED_FILE, IntegrityError):
                message = "the backup is cut short or damaged; nothing was changed"
                raise CommandError(message) from None
            schema.migrate_scratch()
            # This row describes the backup folder of the site that the backup came from.
            DailyBackup.objects.all().delete()
        with schema.one_line_errors():
            _check_site(replace=replace)
            with schema.exclusive_lock():
                if is_in_use := has_players():
                    back_up()
                schema.migrate(is_backed_up=is_in_use)
                with transaction.atomic():
                    _lock_all_tables()
                    _check_site(replace=replace)
                    return _load_all(_dump(scratch, apps), apps), secret_key


def has_players() -> bool:
    """Whether the site has accounts or games, in any version's tables."""
    tables = connection.introspection.table_names()
    return any(it._meta.db_table in tables and it._base_manager.exists() for it in (Player, Game))


def _read_header(lines: Iterator[Any]) -> tuple[set[str], str]:
    with contextlib.suppress(*_ERRORS_OF_A_DAMAGED_FILE):
        header: Any = next(lines, None)
        if header["format"] == _FORMAT and (names := set(header["migrations"])) <= versions.known():
            is_early = all(name.startswith("game.") for name in names)
            return names | _IMPLIED_MIGRATIONS if is_early else names, str(header["secret_key"])
        if "kingsite backup" in header["format"]:
            raise CommandError("the backup is from a newer version: upgrade Kingsite first")
    raise CommandError("this is not a Kingsite backup")


def _check_site(*, replace: bool) -> None:
    versions.refuse_newer()
    if not replace and has_players():
        raise CommandError("this site has accounts or games: add --force to replace them")


def _dump(alias: str, registry: Apps) -> Iterator[Any]:
    count = 0
    for model in _models(registry):
        names = [field.attname for field in _stored_fields(model)]
        yield {"model": model._meta.label, "fields": names}
        for row in model._base_manager.using(alias).order_by().values_list(*names).iterator(_BATCH):
            yield list(row)
            count += 1
        yield {"end": model._meta.label}
    yield {"rows": count}


def _load_all(lines: Iterator[Any], registry: Apps) -> int:
    _run(connection.ops.sql_flush(no_style(), _tables(registry)))
    missing = {model._meta.label: model for model in _models(registry)}
    count = 0
    for mark in lines:
        # Only at the very end does gzip compare its checksum.
        if mark == {"rows": count} and not missing and next(lines, None) is None:
            _run(connection.ops.sequence_reset_sql(no_style(), _models(registry)))
            return count
        rows = takewhile(lambda line: isinstance(line, list), lines)
        count += _load(missing.pop(mark["model"]), mark["fields"], rows)
    raise EOFError


def _load(model: type[models.Model], names: list[str], rows: Iterator[list[Any]]) -> int:
    """Inserts with plain SQL, because saving a model would overwrite its `auto_now` fields."""
    known = {field.attname: field for field in _stored_fields(model)}
    fields, quote = [known[name] for name in names], connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"
    count = 0
    with connection.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            values = [
                [
                    field.get_db_prep_save(value, cursor.db)
                    for field, value in zip(fields, row, strict=True)
                ]
                for row in batch
            ]
            cursor.executemany(insert, values)
            count += len(batch)
    return count


def _lock_all_tables() -> None:
    """Retries with a short timeout, because waiting could deadlock with a move."""
    if connection.vendor == "sqlite":
        return None
    tables = ", ".join(map(connection.ops.quote_name, _tables(apps)))
    for _ in range(_LOCK_TRIES):
        with contextlib.suppress(OperationalError), transaction.atomic():
            return _run(["SET LOCAL lock_timeout = '200ms'", f"LOCK TABLE {tables}"])
    raise CommandError("the database is too busy, as during a backup; nothing was changed")


def _run(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _models(registry: Apps) -> list[type[models.Model]]:
    found = registry.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


def _tables(registry: Apps) -> list[str]:
    return [model._meta.db_table for model in _models(registry)]


def _stored_fields(model: type[models.Model]) -> list["models.Field[Any, Any]"]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def _as_text(value: object) -> str:
    # Django's own encoder would cut times to milliseconds.
    if isinstance(value, date | time):
        return value.isoformat()
    raise TypeError(f"a backup cannot hold a {type(value).__name__}")


_encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode
