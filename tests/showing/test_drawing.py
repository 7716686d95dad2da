from io import BytesIO
from pathlib import Path

import polib
import pytest
from django.conf import settings
from PIL import Image

from game.engine.cards import EMPTY_BOARD
from game.showing import drawing, lettering


def line(text, room=600):
    return lettering.line(text, size=54, colour="#fff", is_bold=True, room=room)


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_the_fonts_have_every_word_of_a_picture(language):
    catalog = polib.pofile(Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES/django.po"))
    letters = {letter for entry in catalog for letter in entry.msgstr if letter.isalpha()}
    assert lettering.can_write("".join(letters) + "’·…¡\u00a0\u202f")


@pytest.mark.parametrize("name", ["Nguyễn", "Ελένη", "Ґанна", "محمد", "שרה", "प्रिया", "สมชาย"])
def test_a_name_is_written_in_its_own_letters(name):
    assert lettering.can_write(name)
    assert line(name).tobytes() != line(name[::-1]).tobytes()


@pytest.mark.parametrize("text", ["山田", "Ada😀", "a\x01b"])
def test_what_no_font_has_leaves_no_boxes(text):
    assert line(text).getbbox() is None


@pytest.mark.parametrize("text", ["W" * 24, "Щ" * 200, "ش" * 60, "<b>&amp;</text>" * 9])
def test_a_long_line_fits_its_room(text):
    assert 400 < line(text).width <= 600


def test_a_gif_keeps_empty_cells_apart_from_the_felt():
    caption = drawing.Caption("", "", (), "", (("K", "K"), ("Q", "Q"), ("J", "J")))
    scene = drawing.Scene(EMPTY_BOARD, None, 0, 0, None, "", "", "playing", duration_ms=100)
    frame = Image.open(BytesIO(drawing.gif(caption, (scene,)))).convert("L")
    felt, centre_cell = frame.getpixel((5, 5)), frame.getpixel((140, 160))
    assert felt - centre_cell >= 8
