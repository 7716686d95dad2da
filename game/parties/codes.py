"""The codes with which players join a party."""

import regex
from django.core.cache import cache
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from game.models import Party
from game.models.names import fold_name
from game.models.parties import CODE_LENGTH
from game.refusals import Code, Refusal
from game.runtime import limits

#: No two of them look alike, and without vowels they spell no words.
ALPHABET = "CFHKMNPRTWXY3479"
_GUESSES = limits.Limit("party-codes", per_second=0.1, burst=60)
#: For this many seconds, a code that an address has got right does not count as a guess.
_KNOWN_FOR = 3600
# A Greek or Cyrillic keyboard has letters that look the same as ours.
_LOOK_ALIKES = str.maketrans("СНКМРТХУΗΚΜΝΡΤΧΥ", "CHKMPTXYHKMNPTXY")  # noqa: RUF001


def new_code() -> str:
    return get_random_string(CODE_LENGTH, ALPHABET)


def clean_code(typed: str) -> str:
    """Takes a code in any case, and with any spaces or punctuation.

    >>> clean_code(" cfh-347 "), clean_code("C F H 3 4 7.")
    ('CFH347', 'CFH347')
    """
    return regex.sub(r"[^\p{L}\p{N}]", "", fold_name(typed)).upper().translate(_LOOK_ALIKES)


def party_by_code(typed: str, *, address: str) -> Party:
    """Guesses are limited for each `address`. A room that shares one is not shut out by them."""
    code = clean_code(typed)
    if len(code) != CODE_LENGTH or not set(code) <= set(ALPHABET):
        raise _wrong_code()
    if not cache.get(_key(code, address)):
        try:
            limits.spend(_GUESSES, address)
        except Refusal:
            message = _("Too many wrong codes came from your network. Wait a minute and try again.")
            raise Refusal(Code.TOO_FAST, message) from None
    if (party := Party.objects.filter(code=code).first()) is None:
        raise _wrong_code()
    note_as_known(code, address=address)
    return party


def note_as_known(code: str, *, address: str) -> None:
    cache.set(_key(code, address), True, _KNOWN_FOR)


def _key(code: str, address: str) -> str:
    return f"party-code:{address}:{code}"


def _wrong_code() -> Refusal:
    message = _("No party has this code, or it has expired. Check it with the host, and try again.")
    return Refusal(Code.NOT_FOUND, message)
