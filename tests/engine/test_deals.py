import contextlib

import pytest
from hypothesis import given, settings, strategies as st

from game.engine import InvalidSeed, clean_seed, deal, seal
from tests.plays import VECTORS


@pytest.mark.parametrize("vector", VECTORS["deals"], ids=lambda vector: vector["seed"])
def test_a_seed_names_its_reference_deal(vector):
    assert " ".join(deal(vector["seed"])) == vector["cards"]


def test_the_seal_is_the_sha256_of_the_seed():
    assert seal("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


@pytest.mark.parametrize(
    ("typed", "seed"),
    [
        (" #042 ", "42"),
        ("# 42", "42"),
        ("000", "0"),
        ("\uff14\uff12", "42"),
        ("1.234", "1234"),
        ("1,234,567", "1234567"),
        ("1'234", "1234"),
        ("1’234", "1234"),
        ("1\u202f234", "1234"),
        ("12 34", "12-34"),
        ("007-bond", "007-bond"),
        ("Frohe \t Grüße\r\n", "frohe-grüße"),
        ("Gru\u0308ße", "grüße"),
        ("हिन्दी", "हिन्दी"),
        ("İ", "i\u0307"),
        ("0" * 5000 + "7", "7"),
        ("a" * 64, "a" * 64),
    ],
)
def test_seeds_work_as_people_type_them(typed, seed):
    assert clean_seed(typed) == seed


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("", "not 0"),
        (" # ", "not 0"),
        ("a" * 65, "not 65"),
        ("##1", "'#'"),
        ("1.23", "'.'"),
        ("1.234,567", "'.'"),
        ("a/b", "'/'"),
        ("a\x00", r"'\x00'"),
        ("\ud800", r"'\ud800'"),
        ("\u0301a", "'\u0301'"),
    ],
)
def test_a_bad_seed_is_refused_with_its_cause(typed, named):
    with pytest.raises(InvalidSeed) as refusal:
        clean_seed(typed)
    assert named in str(refusal.value)


@settings(max_examples=500)
@given(st.text(st.characters(categories=["L", "M", "N", "Zs"]), max_size=5))
def test_cleaning_a_clean_seed_changes_nothing(typed):
    seed = "fallback"
    with contextlib.suppress(InvalidSeed):
        seed = clean_seed(typed)
    assert clean_seed(seed) == seed
