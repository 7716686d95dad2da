"""A whole site as one file that either database can read: gzipped JSON, a value per line.

First comes a header. Then, for each model, an object that names it and its fields, and an array
for each row. An object with the number of rows ends it. Rows are streamed in both directions.
"""

import contextlib
import json
import zlib
from collections.abc import Iterator
from datetime import date, time
from itertools import islice, takewhile
from typing import IO, Any

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import IntegrityError, OperationalError, connection, models, transaction

from game.models import Game, Player
from kingsite.database import schema

_FORMAT = "kingsite backup 1"
_BATCH = 1000
_LOCK_TRIES = 100
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, ValidationError)
#: What every backup has had. Those of version 0.1.0 name only the migrations of `game`.
_IMPLIED = {
    "account.0009_emailaddress_unique_primary_email",
    "admin.0003_logentry_add_action_flag_choices",
    "auth.0012_alter_user_first_name_max_length",
    "contenttypes.0002_remove_content_type_name",
    "sessions.0001_initial",
}


def write(file: IO[str]) -> int:
    """Writes the site as of one moment, and holds up no move. Returns the number of rows."""
    with schema.snapshot():
        header = {"format": _FORMAT, "migrations": sorted(schema.applied())}
        file.write(_encode(header | {"secret_key": settings.SECRET_KEY}) + "\n")
        for line in _dump("default"):
            file.write(_encode(line) + "\n")
    return int(line["rows"])


def read(file: IO[str], *, replace: bool) -> tuple[int, str]:
    """Makes the site what `file` holds, or changes nothing. Returns its rows and secret key.

    The site is not touched until a scratch database has taken all rows and been migrated.
    """
    lines = map(json.loads, file)
    migrations, secret_key = _read_header(lines)
    with schema.scratch() as scratch:
        with schema.as_default(scratch):
            old_apps = schema.migrate_to(migrations | _IMPLIED)
            try:
                with transaction.atomic():
                    _load_all(lines, old_apps)
            except (*_DAMAGE, IntegrityError):
                message = "the backup is cut short or damaged; nothing was changed"
                raise CommandError(message) from None
            schema.migrate()
        with schema.plain_errors():
            _check_site(replace=replace)
            schema.migrate()
            with transaction.atomic():
                _lock_all_tables()
                _check_site(replace=replace)
                return _load_all(_dump(scratch), apps), secret_key


def _read_header(lines: Iterator[Any]) -> tuple[set[str], str]:
    with contextlib.suppress(*_DAMAGE):
        header: Any = next(lines, None)
        if header["format"] == _FORMAT and set(header["migrations"]) <= schema.known():
            return set(header["migrations"]), str(header["secret_key"])
        if "kingsite backup" in header["format"]:
            raise CommandError("the backup is from a newer version: upgrade Kingsite first")
    raise CommandError("this is not a Kingsite backup")


def _check_site(*, replace: bool) -> None:
    if not schema.applied() <= schema.known():
        raise CommandError("the database is from a newer version: restore into an empty one")
    has_tables = Game._meta.db_table in connection.introspection.table_names()
    if has_tables and not replace and (Player.objects.exists() or Game.objects.exists()):
        raise CommandError("this site has accounts or games: add --force to replace them")


def _dump(alias: str) -> Iterator[Any]:
    count = 0
    for model in _models(apps):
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
    """In plain SQL, as saving would stamp the `auto_now` fields anew."""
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
    """A move may hold one table and wait for another. Backing off avoids that deadlock."""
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
    return [field for field in model._meta.concrete_fields if not field.generated]


def _as_text(value: object) -> str:
    # Django's own encoder would cut times to milliseconds.
    if isinstance(value, date | time):
        return value.isoformat()
    raise TypeError(f"a backup cannot hold a {type(value).__name__}")


_encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode
