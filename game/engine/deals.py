"""Seeds, and the deals that they name."""

import re
import unicodedata
from functools import lru_cache
from hashlib import sha256

from game.engine.cards import DECK, Card
from game.engine.spelling import first_disallowed

MAX_SEED_LENGTH = 64

# One kind of separator throughout: "1.234,567" is more likely a fraction than a seed.
_NUMBER = re.compile(r"[0-9]+|[0-9]{1,3}([.,'’ ])[0-9]{3}(?:\1[0-9]{3})*")


class InvalidSeed(ValueError):
    """Names the `character` that no seed may hold, or else the wrong `length`."""

    def __init__(self, *, length: int, character: str | None = None) -> None:
        self.length = length
        self.character = character
        if character is None:
            super().__init__(f"a seed has 1 to {MAX_SEED_LENGTH} characters, not {length}")
        else:
            super().__init__(f"a seed has letters, digits and hyphens, not {character!r}")


def clean_seed(typed: str) -> str:
    """The seed that a person means. Cleaning a clean seed changes nothing.

    >>> clean_seed(" #042 "), clean_seed("1.234"), clean_seed("Frohe Grüße")
    ('42', '1234', 'frohe-grüße')
    """
    text = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", typed).lower())
    text = text.strip().removeprefix("#").strip()
    if _NUMBER.fullmatch(text):
        seed = re.sub("[^0-9]", "", text).lstrip("0") or "0"
    else:
        seed = "-".join(text.split())
    if (character := first_disallowed(seed, allowed="-")) is not None:
        raise InvalidSeed(length=len(seed), character=character)
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise InvalidSeed(length=len(seed))
    return seed


@lru_cache(maxsize=4096)
def deal(seed: str) -> tuple[Card, ...]:
    """The 52 cards of a clean seed, in the order they are drawn. This must never change."""
    return tuple(sorted(DECK, key=lambda card: sha256(f"{seed}:{card}".encode()).digest()))


def seal(seed: str) -> str:
    """What players see of a sealed seed, so that they can check it afterwards."""
    return sha256(seed.encode()).hexdigest()
