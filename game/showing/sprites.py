"""The parts of a picture, each drawn from SVG by resvg. They follow `cards.css` and `board.css`."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path

import resvg_py
from PIL import Image

from game.engine.cards import Card

FELT, FELT_LIGHT, FELT_DARK = "#17623f", "#1d7049", "#0e4029"
ON_FELT, MUTED, GOLD, DANGER = "#fffaf0", "#d3e8da", "#f4c95d", "#ffd0cb"
#: The rings around a cell that was played last, and around one that is in the way.
LAST, BAD = "#ffffffb0", "#ff6a5e"
#: A card's sprite has this much room on each side for its shadow or its ring, in the deck's units.
MARGIN = 20

_IMAGES = files("frontend") / "static" / "img"
#: For each suit, its ink and the robes of its face cards.
_SUITS = {
    "S": ("#1b2030", "#2b3f73"),
    "C": ("#1b2030", "#1f6a5c"),
    "H": ("#c8202f", "#c22a38"),
    "D": ("#c8202f", "#d4582a"),
}
# A blurred shadow would take three times as long to draw as the rest of a card.
_PAPER = (
    '<rect x="-1.5" width="153" height="204" rx="13.5" fill="#0002"/>'
    '<rect y="2" width="150" height="200" rx="12" fill="#0003"/>'
    '<rect width="150" height="200" rx="12" fill="#fffdf6"/>'
)


def render(body: str, box: str, size: tuple[int, int], font: Path | None = None) -> Image.Image:
    """The part of `body` that the view box `box` shows."""
    frame = f'viewBox="{box}" width="{size[0]}" height="{size[1]}" preserveAspectRatio="none"'
    png = resvg_py.svg_to_bytes(
        f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{body}</svg>',
        skip_system_fonts=True,
        font_files=[str(font)] if font else None,
    )
    return Image.open(BytesIO(png)).convert("RGBA")


@cache
def felt(size: tuple[int, int]) -> Image.Image:
    light = (
        '<radialGradient id="light" cx=".5" cy=".35" r="1.05">'
        f'<stop stop-color="{FELT_LIGHT}"/><stop offset=".42" stop-color="{FELT}"/>'
        f'<stop offset="1" stop-color="{FELT_DARK}"/></radialGradient>'
    )
    return render(f'{light}<rect width="1" height="1" fill="url(#light)"/>', "0 0 1 1", size)


@cache
def logo(width: int) -> Image.Image:
    return render((_IMAGES / "icon.svg").read_text("utf-8"), "0 0 64 64", (width, width))


@cache
def heart(width: int, *, is_lost: bool) -> Image.Image:
    hollow = f'fill="none" stroke="{GOLD}" stroke-width="9" stroke-linejoin="round" opacity=".7"'
    paint = hollow if is_lost else f'fill="{GOLD}"'
    return render(f'{_deck()}<use href="#suit-H" {paint}/>', "-55 -55 110 110", (width, width))


@cache
def card(card: Card, index: str, width: int) -> Image.Image:
    """`index` is what its corner says, as "D" for a queen in German."""
    ink, robe = _SUITS[card[1]]
    face = (
        f'<g color="{ink}" fill="{ink}"><use href="#art-{card}"/>'
        f'<use href="#rank-{index}" transform="translate(10 9) scale(1.05)"/>'
        f'<use href="#suit-{card[1]}" transform="translate(126 27) scale(.3)"/></g>'
    )
    return _in_cell(_deck().replace("var(--robe)", robe) + _PAPER + face, width)


@cache
def back(width: int) -> Image.Image:
    deck = _deck().replace("var(--back)", "#8f1d30")
    return _in_cell(f'{deck}{_PAPER}<use href="#back" stroke-width="1.5"/>', width)


@cache
def empty_cell(mark: str, index: str, width: int) -> Image.Image:
    """A cell of the centre has no `index`."""
    recess = (
        '<rect width="150" height="200" rx="12" fill="#00000024"/>'
        '<path d="M0 12A12 12 0 0 1 12 0H138A12 12 0 0 1 150 12A12 9 0 0 0 138 3H12'
        'A12 9 0 0 0 0 12" fill="#0003"/>'
    )
    emblem = (
        f'{_deck()}<g color="#f4dfa6" fill="#f4dfa6" opacity=".63"><use href="#mark-{mark}"/>'
        f'<use href="#rank-{index}" transform="translate(52.5 101) scale(1.5)"/></g>'
    )
    return _in_cell(recess + (emblem if index else ""), width)


@cache
def crown(width: int) -> Image.Image:
    place = 'transform="translate(75 100) scale(1.9) translate(-75 -64)"'
    return _in_cell(f'{_deck()}<use href="#mark-K" color="{GOLD}" fill="{GOLD}" {place}/>', width)


@cache
def ring(colour: str, width: int) -> Image.Image:
    shape = 'x="-3" y="-3" width="156" height="206" rx="15"'
    return _in_cell(f'<rect {shape} fill="none" stroke="{colour}" stroke-width="6"/>', width)


@cache
def shade(width: int) -> Image.Image:
    """Dims a card that does not matter just now."""
    return _in_cell('<rect width="150" height="200" rx="12" fill="#06281a47"/>', width)


def _in_cell(body: str, width: int) -> Image.Image:
    """For a card that is `width` pixels wide."""
    across, down = 150 + 2 * MARGIN, 200 + 2 * MARGIN
    size = round(across * width / 150), round(down * width / 150)
    return render(body, f"-{MARGIN} -{MARGIN} {across} {down}", size)


@cache
def _deck() -> str:
    deck = (_IMAGES / "deck.svg").read_text("utf-8")
    return deck[deck.index("<defs>") : deck.rindex("</svg>")]
