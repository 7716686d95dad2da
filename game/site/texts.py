"""The legal pages and notices that a host writes, and their Markdown."""

import re
from typing import NamedTuple

from django.conf import settings
from django.db.models import Case, F, TextField, Value, When
from django.utils.translation import get_language
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from game.models import Text

_STAR_IN_A_WORD = re.compile(r"(?<=[^\W_])\*(?=[^\W_])")
#: Every page needs the short ones, and of the others only that they exist.
_SHORT = Text.objects.annotate(
    short=Case(
        When(kind__in=Text.LEGAL, then=Value("")), default=F("body"), output_field=TextField()
    )
).values_list("kind", "language", "short")


def _star_in_a_word(state: StateInline, silent: bool) -> bool:
    """Keeps the star of "Spieler*innen", where Markdown would start italics."""
    if not _STAR_IN_A_WORD.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _numbers_as_typed(state: StateCore) -> None:
    """Markdown would count on, and so turn "1. Mai" and "3. Oktober" into "1." and "2."."""
    for token in state.tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)


# Without HTML, and with a new line wherever the host has typed one, as in a postal address.
# Pasted text is often indented, which does not make it code.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True, "linkify": True}).disable("code")
_MARKDOWN.inline.ruler.before("emphasis", "star_in_a_word", _star_in_a_word)
_MARKDOWN.core.ruler.push("numbers_as_typed", _numbers_as_typed)


def as_html(text: str) -> str:
    return str(_MARKDOWN.render(text))


class Written(NamedTuple):
    language: str
    body: str


def texts(*, whole: str | None = None) -> dict[str, Written]:
    """By kind: in the reader's language, or else in another. A legal one has a body if `whole`."""
    rows = (
        Text.objects.filter(kind=whole).values_list("kind", "language", "body")
        if whole
        else _SHORT.all()
    )
    reader = get_language()
    best_last = sorted(rows, key=lambda row: (row[1] == reader, row[1] == settings.LANGUAGE_CODE))
    return {kind: Written(language, body) for kind, language, body in best_last}
