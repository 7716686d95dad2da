"""Row locks, always taken in one order so that two transactions cannot deadlock.

The order is a club, races, tournaments, parties, players or a guest, and games. Lock all rows of
one model at once. Any other order raises `LockOrderError`, on SQLite too, so that tests find it.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import Model, Q
from django.utils.translation import gettext as _

from game.core.membership import no_such_club
from game.core.viewers import Viewer
from game.models import Club, Game, Party, Player, Race, Tournament
from game.models.ids import is_id
from game.refusals import Code, Refusal

_Row = TypeVar("_Row", bound=Model)

_ORDER: list[type[Model]] = [Club, Race, Tournament, Party, Player, Game]
#: The keys that the present transaction has locked, by their model's place in `_ORDER`.
_held: ContextVar[list[set[object]] | None] = ContextVar("held", default=None)


class LockOrderError(RuntimeError):
    pass


@contextmanager
def locking() -> Iterator[None]:
    """A transaction in which locks can be taken. They last until it ends."""
    with transaction.atomic():
        token = _held.set(_held.get() or [set() for _model in _ORDER])
        try:
            yield
        finally:
            _held.reset(token)


def lock_club(club_id: str) -> Club:
    for club in lock(Club, Q(pk=club_id if is_id(club_id) else None)):
        return club
    raise no_such_club()


def lock_players(player_ids: Iterable[int | None]) -> dict[int, Player]:
    """Ids that are None are skipped."""
    return {player.pk: player for player in lock(Player, Q(pk__in=list(player_ids)))}


def lock_account(player_id: int) -> Player:
    """Keeps the account from being deleted meanwhile. Refuses if it is gone already."""
    for player in lock_players([player_id]).values():
        return player
    raise Refusal(Code.FORBIDDEN, _("This account has been deleted."))


def lock_owner(viewer: Viewer) -> None:
    """Locks the account, or else the guest's key. SQLite has only one writer anyway."""
    if viewer.player_id is not None:
        lock_account(viewer.player_id)
        return
    _check(Player, [viewer.guest])
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [viewer.guest])


def lock_games(which: Q) -> list[Game]:
    return lock(Game, which, "player")


def lock(model: type[_Row], which: Q, *related: str) -> list[_Row]:
    rows = model._default_manager.filter(which).select_related(*related or [None])
    found = list(rows.select_for_update(of=["self"], no_key=True).order_by("pk"))
    _check(model, [row.pk for row in found])
    return found


def _check(model: type[Model], keys: Collection[object]) -> None:
    if (held := _held.get()) is None:
        raise LockOrderError("Locks are taken inside `locking()`.")
    place = _ORDER.index(model)
    if any(held[place:]) and not held[place].issuperset(keys):
        raise LockOrderError(f"It is too late in this transaction to lock a {model.__name__}.")
    held[place].update(keys)
