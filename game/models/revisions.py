"""The only code that changes what viewers see of a stored game. It raises the game's `revision`.

Rooms compare revisions to catch up. An action is stored only if the revision is still the one that
was read.
"""

from datetime import datetime
from functools import cache
from typing import Any, NamedTuple, Self

from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from game.models.games import RESULT_FIELDS, Action, Game

_PROGRESS = (
    *("version", "revision", "phase", "reason", "board", "removed", "line", "seen", "last"),
    *("waiting", "played", "bot", "started_at", "moved_at", "deadline"),
)
_RESULT = (*RESULT_FIELDS, "outcome", "lives", "shown", "ranked", "to_analyse")
_ACTION = ("game", "version", "type", "cells", "why", "at", "clock_ms")


class Outdated(Exception):
    """The game has changed since it was read. Nothing was stored."""


class Revision(NamedTuple):
    number: int
    #: After a rollback or a restore, a number can come twice. The time tells the two apart.
    at: datetime

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.revision, game.moved_at or game.created_at)


def revise(games: QuerySet[Game], **changes: Any) -> None:
    """Makes a change that is not an action."""
    games.update(revision=F("revision") + 1, **changes)


def store(game: Game, action: Action, *, on: Revision) -> None:
    """Updates the game and inserts its action, or does neither and raises `Outdated`."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    game.revision = on.number + 1
    names = _PROGRESS + _RESULT if game.has_new_result else _PROGRESS
    update, insert = _statements(names)
    unchanged = [game.id, on.number, database.ops.adapt_datetimefield_value(on.at)]
    changes = _values(game, names, database) + unchanged
    additions = _values(action, _ACTION, database)
    if database.vendor == "postgresql":
        # One statement is one round trip, where a transaction takes four.
        both = f"WITH changed AS ({update} RETURNING 1) {insert} FROM changed"
        with database.preparing_cursor() as cursor:
            stored = cursor.execute(both, changes + additions).rowcount
    else:
        with transaction.atomic(), database.cursor() as cursor:
            cursor.execute(update, changes)
            if stored := cursor.rowcount:
                cursor.execute(insert, additions)
    if not stored:
        raise Outdated


def store_all(game: Game, actions: list[Action], *, on: Revision) -> None:
    """Like `store`, for any number of actions. Call it in a transaction."""
    game.revision = on.number + 1
    unchanged = Game.objects.alias(at=Coalesce("moved_at", "created_at")).filter(
        pk=game.pk, revision=on.number, at=on.at
    )
    if not unchanged.update(**{name: getattr(game, name) for name in _PROGRESS + _RESULT}):
        raise Outdated
    Action.objects.bulk_create(actions)


@cache
def _statements(names: tuple[str, ...]) -> tuple[str, str]:
    """The SQL is built once, as querysets would spend most of a move's time on building it."""
    changes = ", ".join(f'"{field.column}" = %s' for field in _fields(Game, names))
    columns = ", ".join(f'"{field.column}"' for field in _fields(Action, _ACTION))
    places = ", ".join(["%s"] * len(_ACTION))
    return (
        f"UPDATE {Game._meta.db_table} SET {changes}"
        " WHERE id = %s AND revision = %s AND COALESCE(moved_at, created_at) = %s",
        f"INSERT INTO {Action._meta.db_table} ({columns}) SELECT {places}",
    )


@cache
def _fields(model: type[models.Model], names: tuple[str, ...]) -> list[Any]:
    return [model._meta.get_field(name) for name in names]


def _values(row: models.Model, names: tuple[str, ...], database: Any) -> list[Any]:
    fields = _fields(type(row), names)
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
