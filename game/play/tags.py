"""Cards in a page's HTML. The markup is the same as that of `cards.js`."""

from typing import Any

from django import template
from django.utils.translation import pgettext

from game.engine.cards import CENTRE, MARKS, Card, is_face

register = template.Library()

_EMPHASES = {"*": "lit", "!": "blocking"}


def _index(rank: str) -> str:
    indices = {
        "T": "10",
        "J": pgettext("card index", "J"),
        "Q": pgettext("card index", "Q"),
        "K": pgettext("card index", "K"),
    }
    return indices.get(rank, rank)


@register.inclusion_tag("shared/card.html")
def card(card: Card) -> dict[str, Any]:
    return {"card": card, "index": _index(card[0]), "is_face": is_face(card)}


@register.inclusion_tag("shared/card.html")
def card_back() -> dict[str, Any]:
    return {}


@register.inclusion_tag("shared/card.html")
def card_mark(mark: str) -> dict[str, Any]:
    return {"mark": mark, "index": _index(mark)}


@register.inclusion_tag("shared/diagram.html")
def diagram(board: str, *, caption: str, stock: str = "") -> dict[str, Any]:
    """A board by rows, as in "KS . * 7D! / …": `.` is empty, `*` lit and `!` in the way."""
    cells = [
        {
            "card": word.rstrip(".*!"),
            "mark": mark.strip(CENTRE),
            "emphasis": _EMPHASES.get(word[-1], ""),
        }
        for word, mark in zip(board.replace("/", " ").split(), MARKS, strict=True)
    ]
    return {"cells": cells, "caption": caption, "stock": stock}
