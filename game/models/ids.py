"""Random names for games, races and sealed deals."""

import re
import secrets
import string
from collections.abc import Callable
from typing import TypeVar

from django.db.models import Model, QuerySet
from django.utils.crypto import get_random_string

_Row = TypeVar("_Row", bound=Model)

ID_LENGTH = 12
_ID = re.compile(f"[A-Za-z0-9]{{{ID_LENGTH}}}")


def new_id() -> str:
    return get_random_string(ID_LENGTH, string.ascii_letters + string.digits)


def is_id(text: str) -> bool:
    """Check typed text with this before a query, as PostgreSQL raises an error on NUL."""
    return _ID.fullmatch(text) is not None


def new_sealed_seed() -> str:
    """128 random bits as 32 hex digits."""
    seed = secrets.token_hex(16)
    # Cleaning would strip the leading zeros of a seed that happens to be a number.
    return new_sealed_seed() if seed.isdigit() else seed


def get_by_id(rows: QuerySet[_Row], text: str, missing: Callable[[], Exception]) -> _Row:
    """The row whose id is this text. Raises what `missing` gives if there is none."""
    for row in rows.filter(pk=text) if is_id(text) else ():
        return row
    raise missing()
