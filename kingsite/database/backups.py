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
from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import OperationalError, connection, models, transaction
from django.db.migrations.recorder import MigrationRecorder

from game.models import Game, Player
from kingsite.database import schema

_FORMAT = "kingsite backup 1"
_BATCH = 1000
_LOCK_TRIES = 100
_DAMAGE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError)


def write(file: IO[str]) -> int:
    """Writes the site as of one moment, and holds up no move. Returns the number of rows."""

    def put(value: object) -> None:
        file.write(_encode(value) + "\n")

    count = 0
    with schema.snapshot():
        put({"format": _FORMAT, "migrations": _migrations(), "secret_key": settings.SECRET_KEY})
        for model in _models():
            names = [field.attname for field in _stored_fields(model)]
            put({"model": model._meta.label, "fields": names})
            for row in model._base_manager.order_by().values_list(*names).iterator(_BATCH):
                put(row)
                count += 1
            put({"end": model._meta.label})
    put({"rows": count})
    return count


def read(file: IO[str], *, replace: bool) -> tuple[int, str]:
    """Makes the site what `file` holds, or changes nothing. Returns its rows and secret key."""
    lines = map(json.loads, file)
    secret_key = _check_header(lines)
    with transaction.atomic():
        _lock_all_tables()
        if not replace and (Player.objects.exists() or Game.objects.exists()):
            raise CommandError("this site has accounts or games: add --force to replace them")
        _run(connection.ops.sql_flush(no_style(), _tables()))
        try:
            count = _load_all(lines)
        except _DAMAGE:
            raise CommandError("the backup is cut short or damaged; nothing was changed") from None
        _run(connection.ops.sequence_reset_sql(no_style(), _models()))
    return count, secret_key


def _check_header(lines: Iterator[Any]) -> str:
    header: Any = None
    with contextlib.suppress(*_DAMAGE):
        header = next(lines, None)
    if not isinstance(header, dict) or header.get("format") != _FORMAT:
        raise CommandError("this is not a Kingsite backup")
    if header["migrations"] != _migrations():
        raise CommandError(
            "the backup is from another version of Kingsite: restore it with that one, then upgrade"
        )
    return str(header["secret_key"])


def _load_all(lines: Iterator[Any]) -> int:
    models_by_label = {model._meta.label: model for model in _models()}
    count = 0
    for mark in lines:
        if "rows" in mark:
            # Only at the very end does gzip compare its checksum.
            if mark["rows"] == count and next(lines, None) is None:
                return count
            break
        rows = takewhile(lambda line: isinstance(line, list), lines)
        count += _load(models_by_label[mark["model"]], mark["fields"], rows)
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
    tables = ", ".join(map(connection.ops.quote_name, _tables()))
    for _ in range(_LOCK_TRIES):
        with contextlib.suppress(OperationalError), transaction.atomic():
            return _run(["SET LOCAL lock_timeout = '200ms'", f"LOCK TABLE {tables}"])
    raise CommandError("the database is too busy, as during a backup; nothing was changed")


def _run(statements: list[str]) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def _models() -> list[type[models.Model]]:
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if model._meta.managed and not model._meta.proxy]


def _tables() -> list[str]:
    return [model._meta.db_table for model in _models()]


def _stored_fields(model: type[models.Model]) -> list["models.Field[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if not field.generated]


def _migrations() -> list[str]:
    applied = MigrationRecorder(connection).applied_migrations()
    return sorted(f"{app}.{name}" for app, name in applied if app == "game")


def _as_text(value: object) -> str:
    # Django's own encoder would cut times to milliseconds.
    if isinstance(value, date | time):
        return value.isoformat()
    raise TypeError(f"a backup cannot hold a {type(value).__name__}")


_encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode
