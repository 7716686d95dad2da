"""The names that players have in a party."""

import secrets
from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from game.models.names import skeletons, tidy_name, validate_new_name
from game.refusals import Code, Refusal


def checked_name(typed: str, *, beside: Collection[str]) -> str:
    """A typed name follows the rules for an account's."""
    try:
        validate_new_name(typed)
    except ValidationError as error:
        raise Refusal(Code.MALFORMED, error.messages[0]) from None
    return untaken(tidy_name(typed), beside=beside)


def untaken(name: str, *, beside: Collection[str]) -> str:
    if is_taken(name, beside=beside):
        message = _("Someone in this party has that name. Add a letter or a number to yours.")
        raise Refusal(Code.ILLEGAL, message)
    return name


def is_taken(name: str, *, beside: Collection[str]) -> bool:
    looks = skeletons(name)
    return any(looks & skeletons(other) for other in beside)


def given_name(*, beside: Collection[str]) -> str:
    """An animal in the reader's language. Once all of them are taken, it has a number too."""
    # Translators: names that are given to players. Each is one word, and none is an insult.
    animals = _(
        "Otter Fox Owl Panda Tiger Koala Falcon Badger Dolphin Lynx Penguin Zebra Beaver Heron "
        "Gecko Puffin Bison Llama Raven Seal Hedgehog Eagle Jaguar Robin Moose Toucan Wolf Bee "
        "Squirrel Swan"
    ).split()
    numbered = (f"{animal}-{number}" for animal in animals for number in range(2, 40))
    taken = set(beside)
    free = [name for name in animals if name not in taken]
    return secrets.choice(free or [name for name in numbered if name not in taken])
