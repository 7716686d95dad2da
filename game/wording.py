"""Pieces of sentences, in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext


def quoted(character: str) -> str:
    """One character for an error message, by its number if it cannot be seen."""
    if character == " ":
        return pgettext("after “but not”", "spaces")
    if character.isprintable():
        return _("“%(character)s”") % {"character": character}
    return f"U+{ord(character):04X}"
