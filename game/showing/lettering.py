"""A line of text as a sprite, in the fonts that the site ships. resvg shapes it."""

from functools import cache, lru_cache
from html import escape
from pathlib import Path

import regex
from PIL import Image, ImageFont

from game.showing.sprites import render

_FONTS = Path(__file__).with_name("fonts")
_PLAIN, _BOLD = _FONTS / "NotoSans-Regular.ttf", _FONTS / "NotoSerif-Bold.ttf"
#: A line that is too long shrinks to this share of its size, and is then cut.
_SMALLEST = 0.6
#: No font has a glyph for it.
_NONCHARACTER = "\U0010ffff"
#: The baseline and the height of a line, in sizes of its font. They leave room for piled accents.
BASELINE, _HEIGHT = 1.3, 1.9


def can_write(text: str) -> bool:
    return _font_for(text, is_bold=True) is not None


@lru_cache(maxsize=256)
def line(text: str, *, size: int, colour: str, is_bold: bool, room: int) -> Image.Image:
    """At most `room` pixels wide. It is blank if no font has all of its characters."""
    font, height = _font_for(text, is_bold=is_bold), round(size * _HEIGHT)
    if font is None:
        return Image.new("RGBA", (1, height))

    def write(text: str, shrunk: float) -> Image.Image:
        # A glyph can begin left of its pen, and end right of its advance.
        width = round(_face(font).getlength(text) * shrunk / _face(font).size * 1.5) + 2 * size
        look = f'font-family="{_face(font).getname()[0]}" font-size="{shrunk}" fill="{colour}"'
        body = f'<text x="{size}" y="{round(size * BASELINE)}" {look}>{escape(text)}</text>'
        image = render(body, f"0 0 {width} {height}", (width, height), font)
        left, _top, right, _bottom = image.getbbox() or (0, 0, 1, 0)
        return image.crop((left, 0, right, height))

    image = write(text, size)
    if image.width > room:
        shrunk = size * max(_SMALLEST, (room - 2) / image.width)
        image, letters = write(text, shrunk), regex.findall(r"\X", text)
        dots = "…" if _has(font, "…") else ""
        while image.width > room and letters:
            del letters[min(len(letters) - 1, len(letters) * room // image.width) :]
            image = write("".join(letters) + dots, shrunk)
    return image


def _font_for(text: str, *, is_bold: bool) -> Path | None:
    """One font for the whole line, as resvg draws boxes where it fails to mix two."""
    fonts = [_BOLD if is_bold else _PLAIN, *sorted(_FONTS.glob("*.ttf"))]
    return next((font for font in fonts if all(_has(font, each) for each in text)), None)


@lru_cache(maxsize=4096)
def _has(font: Path, character: str) -> bool:
    """A font draws the same box for every character that it lacks."""
    if regex.match(r"[\p{Cc}\p{Cs}]", character):
        return False
    glyph, box = (_face(font).getmask(each) for each in (character, _NONCHARACTER))
    return (glyph.size, bytes(glyph)) != (box.size, bytes(box))


@cache
def _face(font: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font, 32, layout_engine=ImageFont.Layout.BASIC)
