import re
import shutil
import subprocess
import sys

import polib
import pytest

from tests.support.programs import MissingProgram
from tests.support.site import ROOT

CATALOGS = "frontend/locale/de/LC_MESSAGES"

pytestmark = [
    pytest.mark.parametrize("domain", ["django", "djangojs"]),
    pytest.mark.one_stack("only files are read"),
]


def texts(catalog):
    return {
        (entry.msgctxt or None, entry.msgid): list(entry.msgstr_plural.values()) or [entry.msgstr]
        for entry in catalog
    }


def source(domain, root=ROOT):
    return polib.pofile(str(root / CATALOGS / f"{domain}.po"))


def placeholders(text):
    return set(re.findall(r"%\(\w+\)|\{\w+\}", text))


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


def test_the_catalog_has_just_the_texts_of_the_sources(domain, extracted):
    assert texts(source(domain)).keys() == texts(source(domain, extracted)).keys(), "make messages"


def test_every_text_is_translated(domain):
    assert [entry.msgid for entry in source(domain) if not entry.translated()] == []


def test_the_compiled_catalog_is_current(domain):
    compiled = polib.mofile(str(ROOT / CATALOGS / f"{domain}.mo"))
    assert texts(compiled) == texts(source(domain)), "make messages"


def test_translations_keep_their_placeholders(domain):
    for entry in source(domain):
        german = entry.msgstr_plural.get(1, entry.msgstr)
        assert placeholders(german) == placeholders(entry.msgid_plural or entry.msgid), german


def test_the_german_says_du(domain):
    # At the start of a sentence, these words can also mean "she", "they" or "you two".
    formal = re.compile(r"[\w,] (Sie|Ihnen|Ihre?[mnrs]?)\b")
    german = [text for forms in texts(source(domain)).values() for text in forms]
    assert [text for text in german if formal.search(text)] == []
