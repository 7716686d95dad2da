"""A move's three statements, built once from the models' fields.

Through querysets, a move spends most of its processor time on compiling the same SQL
again. Everything that is not on a move's path uses the ORM as usual.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeAlias

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.transaction import TransactionManagementError

from game.models.games import Game
from game.models.ids import is_id
from game.models.players import Player

_Fields: TypeAlias = Sequence["models.Field[Any, Any]"]

#: The others are loaded if they are used.
_PLAYER_FIELDS = ("id", "name", "barred", "listed")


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


def _write(instance: models.Model, sql: str, fields: _Fields) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    values = [
        field.get_db_prep_save(getattr(instance, field.attname), database) for field in fields
    ]
    with database.cursor() as cursor:
        cursor.execute(sql, values)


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
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({values})", fields
