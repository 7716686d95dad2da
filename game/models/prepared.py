"""A move's statements, built once from the models' fields.

Through querysets, a move spends most of its processor time on compiling the same SQL
again. Everything that is not on a move's path uses the ORM as usual.
"""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeAlias

from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.transaction import TransactionManagementError

from game.models.games import Action, Game
from game.models.ids import is_id
from game.models.players import Player

_Fields: TypeAlias = Sequence["models.Field[Any, Any]"]

#: Every change to a game raises its revision. The time tells apart two moves that made the same
#: one, of which one was rolled back or replaced by a backup.
_UNCHANGED = " AND revision = %s AND COALESCE(moved_at, created_at) = %s"
#: The others are loaded if they are used.
_PLAYER_FIELDS = ("id", "name", "listed")


def find_game(game_id: str, *, lock: bool = False) -> Game | None:
    """As `select_related("player")`, and with `lock` as `select_for_update` on the game alone."""
    if not is_id(game_id):
        return None
    database = connections[DEFAULT_DB_ALIAS]
    sql, game_names, player_names, converters = _select(database.vendor)
    if lock and database.features.has_select_for_update:
        if not database.in_atomic_block:
            raise TransactionManagementError("A lock needs a transaction.")
        sql += " FOR NO KEY UPDATE OF game"
    with database.cursor() as cursor:
        cursor.execute(sql, [game_id])
        row = list(cursor.fetchone() or ())
    if not row:
        return None
    for index, convert, column in converters:
        row[index] = convert(row[index], column, database)
    game = Game.from_db(database.alias, game_names, row[: len(game_names)])
    if (player := row[len(game_names) :])[0] is not None:
        game.player = Player.from_db(database.alias, player_names, player)
    return game


def update(instance: models.Model, names: tuple[str, ...]) -> None:
    """As `instance.save(update_fields=names)`."""
    _write(instance, *_update(type(instance), names))


def insert(instance: models.Model) -> None:
    """As `instance.save(force_insert=True)`, but the new primary key is not read back."""
    _write(instance, *_insert(type(instance)))


def store_if_unchanged(
    game: Game, names: tuple[str, ...], action: Action, was: tuple[int, datetime]
) -> bool:
    """Updates the game and inserts its action, or does neither. It needs no lock.

    The row must still be as it `was`: at that revision, and last moved or else made at that time.
    """
    database: Any = connections[DEFAULT_DB_ALIAS]
    (change, changed), (add, added) = _update(Game, names), _insert(Action)
    change += _UNCHANGED
    changes = _values(game, changed, database)
    changes += was[0], database.ops.adapt_datetimefield_value(was[1])
    additions = _values(action, added, database)
    if database.vendor == "postgresql":
        # One statement is one round trip, where a transaction takes four.
        sql = f"WITH changed AS ({change} RETURNING 1) {add} FROM changed"
        return bool(database.execute_prepared(sql, changes + additions))
    with transaction.atomic(), database.cursor() as cursor:
        cursor.execute(change, changes)
        if cursor.rowcount:
            cursor.execute(add, additions)
        return bool(cursor.rowcount)


def _write(instance: models.Model, sql: str, fields: _Fields) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(sql, _values(instance, fields, database))


def _values(instance: models.Model, fields: _Fields, database: Any) -> list[Any]:
    return [field.get_db_prep_save(getattr(instance, field.attname), database) for field in fields]


def _quoted(name: str | None) -> str:
    return connection.ops.quote_name(name or "")


@cache
def _select(vendor: str) -> tuple[str, list[str], list[str], list[tuple[int, Any, Any]]]:
    """Cached by `vendor`, as each database has its own ways to convert values."""
    game = Game._meta.concrete_fields
    player = [field for field in Player._meta.concrete_fields if field.name in _PLAYER_FIELDS]
    columns = [field.get_col("game") for field in game] + [f.get_col("player") for f in player]
    sql = (
        f"SELECT {', '.join(f'{c.alias}.{_quoted(c.target.column)}' for c in columns)}"
        f" FROM {Game._meta.db_table} game"
        f" LEFT JOIN {Player._meta.db_table} player ON player.id = game.player_id"
        " WHERE game.id = %s"
    )
    converters = [
        (index, convert, column)
        for index, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]
    return sql, [field.attname for field in game], [field.attname for field in player], converters


@cache
def _update(model: type[models.Model], names: tuple[str, ...]) -> tuple[str, _Fields]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field.name in names]
    changes = ", ".join(f"{_quoted(field.column)} = %s" for field in fields)
    return f"UPDATE {meta.db_table} SET {changes} WHERE {meta.pk.column} = %s", [*fields, meta.pk]


@cache
def _insert(model: type[models.Model]) -> tuple[str, _Fields]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns = ", ".join(_quoted(field.column) for field in fields)
    values = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {values}", fields
