"""A name to offer to someone whose own cannot be used in a party."""

from collections.abc import Collection

import regex
from django.core.exceptions import ValidationError

from game.models.names import NAME_CHARACTERS, NAME_LENGTHS, tidy_name, validate_new_name
from game.parties.names import is_taken


def suggest_name(typed: str, *, beside: Collection[str]) -> str | None:
    """The nearest name that would be accepted. None if this one is, or if none is near.

    >>> suggest_name("Anna M.", beside=[]), suggest_name("anna", beside=["Anna", "Anna2"])
    ('Anna-M', 'anna3')
    """
    words = regex.findall(f"[{NAME_CHARACTERS}]+", regex.sub(r"['\u2019]", "", tidy_name(typed)))
    stem, longest = "-".join(filter(None, (word.strip("-") for word in words))), NAME_LENGTHS[-1]
    if not stem:
        return None
    endings = ["", *map(str, range(2, len(beside) + 3))]
    for name in (stem[: longest - len(ending)].rstrip("-") + ending for ending in endings):
        if len(name) in NAME_LENGTHS and not is_taken(name, beside=beside):
            return name if name != tidy_name(typed) and _follows_the_rules(name) else None
    return None


def _follows_the_rules(name: str) -> bool:
    try:
        validate_new_name(name)
    except ValidationError:
        return False
    return True
