import re
import shutil
import subprocess
import sys

import polib
import pytest

from tests.support.programs import MissingProgram
from tests.support.site import ROOT

CATALOGS = sorted(path.relative_to(ROOT) for path in ROOT.glob("frontend/locale/*/*/*.po"))

pytestmark = pytest.mark.one_stack("only files are read")


@pytest.fixture(params=CATALOGS, ids=str)
def catalog(request):
    return request.param


def texts(catalog):
    return {
        (entry.msgctxt or None, entry.msgid): list(entry.msgstr_plural.values()) or [entry.msgstr]
        for entry in catalog
    }


def source(catalog, root=ROOT):
    return polib.pofile(str(root / catalog))


def placeholders(text):
    return set(re.findall(r"%\(\w+\)|\{\w+\}|</?\w+", text))


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    """A copy of the sources in which the catalogs have just been updated."""
    if not shutil.which("xgettext"):
        raise MissingProgram("gettext is missing: apt-get install gettext")
    copy = tmp_path_factory.mktemp("sources")
    for package in ("frontend", "game", "kingsite"):
        shutil.copytree(ROOT / package, copy / package)
    subprocess.run([sys.executable, "-m", "kingsite", "makemessages"], cwd=copy, check=True)
    return copy


def test_the_catalog_has_just_the_texts_of_the_sources(catalog, extracted):
    assert texts(source(catalog)).keys() == texts(source(catalog, extracted)).keys(), (
        "make messages"
    )


def test_every_text_is_translated(catalog):
    assert [entry.msgid for entry in source(catalog) if not entry.translated()] == []


def test_the_compiled_catalog_is_current(catalog):
    compiled = polib.mofile(str(ROOT / catalog.with_suffix(".mo")))
    assert texts(compiled) == texts(source(catalog)), "make messages"


def test_translations_keep_their_placeholders(catalog):
    for entry in source(catalog):
        text = entry.msgstr_plural.get(1, entry.msgstr)
        assert placeholders(text) == placeholders(entry.msgid_plural or entry.msgid), text


def test_the_face_cards_have_three_letters_that_the_deck_can_draw(catalog):
    letters = {entry.msgstr for entry in source(catalog) if entry.msgctxt == "card index"}
    drawn = re.findall(r'id="rank-([B-Z])"', (ROOT / "frontend/static/img/deck.svg").read_text())
    assert len(letters & set(drawn)) == 3


@pytest.mark.parametrize("domain", ["django", "djangojs"])
def test_the_german_says_du(domain):
    # At the start of a sentence, these words can also mean "she", "they" or "you two".
    formal = re.compile(r"[\w,] (Sie|Ihnen|Ihre?[mnrs]?)\b")
    german = texts(source(f"frontend/locale/de/LC_MESSAGES/{domain}.po"))
    german = [text for forms in german.values() for text in forms]
    assert [text for text in german if formal.search(text)] == []
