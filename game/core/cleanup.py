"""Deleting what nobody can ask for any more. Any process may do it, at any time."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.core.hooks import all_hooks

#: Rows deleted in one transaction. More would make a move on SQLite wait.
_BATCH = 100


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
