"""The legal pages and notices that a host writes, and their Markdown."""

import re
from typing import NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.db.models import Case, F, TextField, Value, When
from django.utils.translation import get_language
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from game.models import Text

_STAR_IN_A_WORD = re.compile(r"(?<=[^\W_])\*(?=[^\W_])")
#: Every page needs the notices' bodies, but of the legal pages only whether they exist.
_WITHOUT_LEGAL_BODIES = Text.objects.annotate(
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
    """Markdown would renumber lines that begin with "1. Mai" and "3. Oktober" as 1 and 2."""
    for token in state.tokens:
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)


# HTML is not allowed. Each typed line break is kept, as a postal address needs. Indented text is
# not treated as code, because pasted text is often indented.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True, "linkify": True}).disable("code")
_MARKDOWN.inline.ruler.before("emphasis", "star_in_a_word", _star_in_a_word)
_MARKDOWN.core.ruler.push("numbers_as_typed", _numbers_as_typed)


def as_html(text: str) -> str:
    return str(_MARKDOWN.render(text))


class HostText(NamedTuple):
    language: str
    body: str


def texts(*, whole: str | None = None) -> dict[str, HostText]:
    """The texts by kind, in the visitor's language if it exists, and otherwise in another.

    Legal pages come without their bodies, unless `whole` asks for that one kind.
    """
    with_body = Text.objects.filter(kind=whole).values_list("kind", "language", "body")
    rows = with_body if whole else _WITHOUT_LEGAL_BODIES.all()
    reader = get_language()
    best_last = sorted(rows, key=lambda row: (row[1] == reader, row[1] == settings.LANGUAGE_CODE))
    return {kind: HostText(language, body) for kind, language, body in best_last}


def kept_texts() -> dict[str, HostText]:
    """For the frame of every page. They may be two seconds old."""
    seconds = settings.KINGSITE_CACHE_SECONDS
    return caches["pages"].get_or_set(f"texts:{get_language()}", texts, seconds) or {}
