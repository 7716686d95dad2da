"""What the site needs from all features. Each may have a `Hooks` class in its `hooks.py`."""

from collections.abc import Collection, Coroutine, Iterable, Iterator
from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from game import features
from game.core.viewers import Viewer
from game.models import Game, Player

Rows: TypeAlias = Iterable[QuerySet[Any]]
Tasks: TypeAlias = Iterable[Coroutine[Any, Any, None]]
#: Rows deleted in one transaction. More would make a move on SQLite wait.
_BATCH = 100


class Outage(NamedTuple):
    began: datetime
    ended: datetime

    @property
    def length(self) -> timedelta:
        return self.ended - self.began


class GameUpdate(NamedTuple):
    games: Q
    fields: dict[str, Any]


class Visit(NamedTuple):
    """A request or a socket of someone without an account."""

    #: The guest's key. It is empty for a stranger.
    guest: str
    path: str


class JoinedMeanwhile(Exception):
    """Raise it in `forget` if the account has joined something since `leave`. Deletion restarts."""


class BaseHooks:
    """Any worker may call a hook at any time, also while another worker is in the same one."""

    # Time

    def settle(self, now: datetime) -> None:
        """Starts or closes whatever is due. It is called about once a second."""

    def give_time_back(self, outage: Outage) -> Iterable[GameUpdate]:
        """Locks the feature's contests and postpones them. Returns the updates for their games."""
        return ()

    def clean_up(self, now: datetime) -> Rows:
        """Selects the rows that are no longer needed. The caller deletes them in batches."""
        return ()

    def background(self) -> Tasks:
        """Tasks that each worker runs for as long as it serves."""
        return ()

    # Games of any kind

    def at_result(self, game: Game) -> None:
        """Runs in the transaction that writes a result."""

    def game_page(self, game: Game, viewer: Viewer) -> dict[str, Any]:
        """What it adds to the context of a game's page."""
        return {}

    # Accounts

    def claim(self, guest: str, player: Player) -> None:
        """Moves what a guest has done to the account that they have logged in to."""

    def export(self, player: Player) -> dict[str, object]:
        """What it stores of an account, as fields of the JSON download."""
        return {}

    def lock_out(self, viewer: Viewer) -> None:
        """Keeps an account that an admin has locked out from holding others up."""

    def leave(self, viewer: Viewer) -> None:
        """Takes an account out of its clubs or contests. It runs before the deletion locks it."""

    def forget(self, player: Player) -> None:
        """Runs in the transaction that deletes an account. Anonymise here what must be kept."""

    # A private site

    def admit(self, visits: Collection[Visit]) -> Iterable[Visit]:
        """Those of the visits that it lets in. Open sockets are asked about once a second."""
        return ()

    # The stored data

    def verify(self) -> Iterable[str]:
        """One line for each fault in the feature's stored data. No line may name a seed."""
        return ()


@cache
def all_hooks() -> list[BaseHooks]:
    return [module.Hooks() for module in features.modules("hooks")]


def admitted(visits: Collection[Visit]) -> set[Visit]:
    """Those of the visits that a private site lets in, although they have no account."""
    return {visit for hooks in all_hooks() for visit in hooks.admit(visits)}


def faults() -> Iterator[str]:
    """What `kingsite verify` finds. Call it in one snapshot of the database."""
    for hooks in all_hooks():
        yield from hooks.verify()


def clean_up() -> bool:
    """Deletes one batch of rows. Returns False once nothing is left to delete."""
    now = timezone.now()
    return any(_delete_some(rows) for hooks in all_hooks() for rows in hooks.clean_up(now))


def _delete_some(rows: QuerySet[Any]) -> bool:
    # Searching takes no lock, so the deletion tests the condition again.
    keys = list(rows.values_list("pk", flat=True)[:_BATCH])
    if keys:
        with transaction.atomic():
            rows.filter(pk__in=keys).delete()
    return bool(keys)
