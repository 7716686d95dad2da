"""Refusals. Each has a code for programs, and a sentence in the reader's language."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any

from django.utils.translation import gettext as _, pgettext

from game.engine import IllegalMove, InvalidSeed
from game.engine.cards import PIPS
from game.engine.moves import Fault


class Code(StrEnum):
    """They are listed in the order in which they are checked."""

    TOO_FAST = "too_fast"
    MALFORMED = "malformed"
    NOT_FOUND = "not_found"
    FORBIDDEN = "forbidden"
    STALE = "stale"
    ILLEGAL = "illegal"
    UNAVAILABLE = "unavailable"


_STATUS = dict(zip(Code, (429, 400, 404, 403, 409, 422, 503), strict=True))


class Refusal(Exception):
    """Raised before anything is changed. Create it while the viewer's language is active."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message

    @property
    def status(self) -> int:
        return _STATUS[self.code]

    def for_a_form(self) -> str:
        """Its message, to show beside what was typed. Raises itself if retyping cannot help."""
        if self.code not in (Code.MALFORMED, Code.ILLEGAL):
            raise self
        return self.message


def too_fast() -> Refusal:
    return Refusal(Code.TOO_FAST, _("That was too much at once. Wait a moment and try again."))


def too_many_sockets() -> Refusal:
    return Refusal(Code.TOO_FAST, _("Too many pages are open from your network. Close some."))


def unavailable() -> Refusal:
    return Refusal(Code.UNAVAILABLE, _("The database is not available just now. Try again soon."))


def private_site() -> Refusal:
    return Refusal(Code.FORBIDDEN, _("This site is private. Log in first."))


def no_such_address() -> Refusal:
    return Refusal(Code.NOT_FOUND, _("There is nothing at this address."))


def no_such_game() -> Refusal:
    return Refusal(Code.NOT_FOUND, _("There is no such game."))


def oversized(most_bytes: int) -> Refusal:
    message = _("A message can be %(size)s KB long at most.")
    return Refusal(Code.MALFORMED, message % {"size": most_bytes // 1024})


def not_json() -> Refusal:
    return Refusal(Code.MALFORMED, _("A message must be a JSON object, as UTF-8 text."))


def bad_seed(error: InvalidSeed) -> Refusal:
    if error.character is None:
        message = _("A seed has 1 to 64 characters. This one has %(length)s.")
        return Refusal(Code.MALFORMED, message % {"length": error.length})
    message = _("A seed can have letters, digits and hyphens, but not %(character)s.")
    return Refusal(Code.MALFORMED, message % {"character": quoted(error.character)})


def malformed(errors: Iterable[Mapping[str, Any]]) -> Refusal:
    """Puts the first of Pydantic's errors into words, without repeating what was sent."""
    error = next(iter(errors))
    context = error.get("ctx", {})
    field = next((part for part in reversed(error["loc"]) if isinstance(part, str)), None)
    expected = {
        "cell": _("an integer from 0 to 15"),
        "cells": _("one or two different integers from 0 to 15"),
        "version": _("the state’s version, an integer from 0 up"),
        "page": _("an integer from 1 to 100000"),
        "day": _("a date, as in 2026-03-01"),
        "since": _("a time, as in 2026-03-01T12:00:00Z"),
        "seed": _("a string"),
        "bots": "0 / 1",
        "advisor": "1 / 2 / 3",
        "listed": "true / false",
        "audience": "true / false",
        "turn": _("an integer from 0 up"),
        "name": _("a string"),
        "club": _("a string"),
        "invite": _("a string"),
        "code": _("a string"),
        "deal": _("an integer from 0 up"),
        "rows": _("an integer from 0 to 200"),
        "seat": _("an integer from 0 up"),
        "door_open": "true / false",
        "given_names": "true / false",
        "deals": _("an integer from 1 to 20, or to 5 for a party"),
        "seconds": _("an integer from 3 to 30"),
        "minutes": _("an integer from 10 to 20160"),
        "starts_at": _("a time, as in 2026-03-01T12:00:00Z"),
        "week": _("a week, as in 2026-W09"),
        "boards": _("an integer from 0 to 200"),
        "owner": _("a string"),
        "games": _("a list of 1 to 20 games"),
        "id": _("12 letters or digits"),
        "rules": "classic, easy, lives",
        "age_ms": _("an integer"),
        "actions": _("a list of [type, cells, age_ms], with up to two cells from 0 to 15"),
    }.get(field or "")
    if error["type"] in ("union_tag_invalid", "union_tag_not_found"):
        field, expected = "type", context.get("expected_tags", _("the kind of message"))
    elif error["type"] in ("literal_error", "enum"):
        expected = context["expected"]
    if expected is None:
        return not_json()
    expected = expected.replace("' or '", "', '").replace("'", "")
    message = _("The field “%(field)s” is missing or wrong. Expected: %(expected)s.")
    return Refusal(Code.MALFORMED, message % {"field": field, "expected": expected})


def illegal(error: IllegalMove) -> Refusal:
    return Refusal(Code.ILLEGAL, _why(error))


def _why(error: IllegalMove) -> str:
    if error.fault is Fault.WRONG_MARK:
        return {
            "K": _("Kings go only in the corners."),
            "Q": _("Queens go only at the top and bottom, between the corners."),
            "J": _("Jacks go only on the left and right, between the corners."),
        }[error.cards[0][0]]
    if error.fault is Fault.NOT_TEN:
        pips = [PIPS[card] for card in error.cards]
        if len(pips) == 1:
            return _("Only a ten goes alone. This card needs a partner to make ten.")
        sums = {"first": pips[0], "second": pips[1], "sum": sum(pips)}
        return _("%(first)s and %(second)s make %(sum)s. A pair must add up to ten.") % sums
    return {
        Fault.GAME_OVER: _("This game is over."),
        Fault.MUST_CLEAR: _("First remove all tens, and all pairs that add up to ten."),
        Fault.MUST_PLACE: _("Place the card first. Pairs go only once the board is full."),
        Fault.CELL_TAKEN: _("That cell is taken. Choose an empty one."),
        Fault.CELL_EMPTY: _("That cell is empty."),
        Fault.FACE_STAYS: _("Kings, queens and jacks stay where they are."),
        Fault.NOTHING_TO_UNDO: _("There is no move to undo."),
    }[error.fault]


def quoted(character: str) -> str:
    """One character for an error message, by its number if it cannot be seen."""
    if character == " ":
        return pgettext("after “but not”", "spaces")
    if character.isprintable():
        return _("“%(character)s”") % {"character": character}
    return f"U+{ord(character):04X}"
