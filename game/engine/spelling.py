"""What counts as a letter or a digit, in seeds and in players' names alike."""

import unicodedata


def first_disallowed(text: str, *, allowed: str) -> str | None:
    """The first character that is no letter, no mark on a letter, no digit and not `allowed`."""
    in_letter = False
    for character in text:
        is_mark = unicodedata.category(character).startswith("M")
        in_letter = character.isalpha() or (is_mark and in_letter)
        if not (in_letter or character.isdecimal() or character in allowed):
            return character
    return None
