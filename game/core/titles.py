"""The names that players give to clubs and tournaments."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError

from game.models.names import clean_title
from game.refusals import Code, Refusal


def checked_title(typed: str, *, beside: Iterable[str], reserved: Iterable[object] = ()) -> str:
    try:
        return clean_title(typed, beside=beside, reserved=reserved)
    except ValidationError as error:
        raise Refusal(Code.MALFORMED, error.messages[0]) from None
