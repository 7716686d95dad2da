"""Cards and names in a page's HTML. A card's markup is the same as that of `cards.js`."""

from dataclasses import asdict
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, json_script
from django.utils.translation import gettext as _, pgettext

from game.engine.cards import CENTRE, MARKS, Card, is_face
from game.features import MODES
from game.models import Game
from game.models.games import kind_labels
from game.play.emblems import emblem_of
from game.play.mode import Mode

register = template.Library()

_EMPHASES = {"*": "lit", "!": "blocking"}


def rank_index(rank: str) -> str:
    """What a card of this rank shows in its corner."""
    faces = {
        "J": pgettext("card index", "J"),
        "Q": pgettext("card index", "Q"),
        "K": pgettext("card index", "K"),
    }
    return faces.get(rank, rank.replace("T", "10"))


@register.inclusion_tag("shared/card.html")
def card(card: Card) -> dict[str, Any]:
    return {"card": card, "index": rank_index(card[0]), "is_face": is_face(card)}


@register.inclusion_tag("shared/card.html")
def card_back() -> dict[str, Any]:
    return {}


@register.inclusion_tag("shared/card.html")
def card_mark(mark: str) -> dict[str, Any]:
    return {"mark": mark, "index": rank_index(mark)}


@register.inclusion_tag("shared/fan.html")
def fan(cards: str) -> dict[str, Any]:
    """Up to four cards as a picture, as in "? KH ?", where `?` lies face down."""
    return {"cards": [card.strip("?") for card in cards.split()]}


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


@register.simple_tag
def emblem(name: str) -> str:
    return format_html(
        '<svg class="emblem" viewBox="-50 -50 100 100" fill="oklch(53% 0.13 {hue})"'
        ' aria-hidden="true"><use href="{deck}#emblem-{sign}"/></svg>',
        deck=static("img/deck.svg"),
        **emblem_of(name)._asdict(),
    )


@register.filter
def player_name(game: Game) -> str:
    """Whose game it is, also if it has no account."""
    if game.player:
        return game.player.name
    if game.guest:
        return _("Guest")
    return game.mode.name_without_account(game)


@register.filter
def kind_name(kind: str) -> str:
    return str(kind_labels().get(kind, ""))


@register.simple_tag
def kind_names() -> str:
    return json_script(kind_labels(), "kind-names")


@register.simple_tag
def kind_options() -> str:
    return json_script({kind: asdict(mode.page) for kind, mode in MODES.items()}, "kind-options")


@register.filter
def mode_of(kind: str) -> Mode:
    return MODES[kind]
