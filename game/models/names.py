"""Names of players, clubs and tournaments: how they are spelled, and which look alike."""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

import regex
from confusable_homoglyphs.confusables import confusables_data
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext as _

from game.engine.spelling import first_disallowed
from game.refusals import Code, Refusal, quoted

NAME_LENGTHS = range(2, 25)
TITLE_LENGTHS = range(2, 41)
LONGEST_FOLDED_NAME = 96
#: All that a name can be typed with, as the inside of a character class.
NAME_CHARACTERS = r"\p{L}\p{M}\p{N}_\uff3f\-\uff0d"
_STAFF = "admin administrator moderator support staff system official team"
_IGNORABLE = r"\p{Default_Ignorable_Code_Point}"
# Chinese characters and Mongolian letters choose their form with a variation selector.
_INVISIBLE = regex.compile(
    rf"(?!(?<=[\p{{Han}}\p{{Mongolian}}])\p{{Variation_Selector=Yes}}){_IGNORABLE}"
)
# Persian spells names with a non-joiner.
_NON_JOINER = regex.compile(r"(?<=\p{Arabic})\u200c(?=\p{Arabic})")
# The line that stretches Arabic words, and the small capitals of phonetics.
_ORNAMENT = regex.compile(r"[\u0640\u1d00-\u1d7f]")
_PILE_OF_MARKS = regex.compile(r"(\p{Mn})\1|\p{Mn}{5}")
# Invisible characters that a title loses: all but the joiners of emoji and of some scripts.
_NEEDLESS = regex.compile(
    r"(?!(?<=\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f)[\ufe0f\u200d]"
    rf"|(?<=[\p{{Arabic}}\p{{M}}])[\u200c\u200d]){_IGNORABLE}"
)
_UNSEEN = regex.compile(rf"{_IGNORABLE}|(?<=[ij])\u0307")
#: What keyboards give for an apostrophe.
_APOSTROPHES = str.maketrans(dict.fromkeys("\u00b4`\u2018\u2019\u02bc", "'"))


def tidy_name(typed: str) -> str:
    """A name as it is stored and shown. It looks exactly as it was typed."""
    return unicodedata.normalize("NFC", typed).strip()


def _plain(typed: str) -> str:
    """Replaces wide, raised and joined characters by ordinary ones, for checking a name."""
    return unicodedata.normalize("NFKC", typed).strip()


def fold_name(typed: str) -> str:
    """The form that all spellings of a name share. SQLite can fold only ASCII by itself."""
    # allauth looks names up in lower case, and some scripts fold to upper case.
    return _plain(_plain(typed).casefold()).lower()


def fold_title(typed: str) -> str:
    """Like `fold_name`, for text that can also have spaces and apostrophes."""
    return " ".join(fold_name(typed.translate(_APOSTROPHES)).split())


def validate_name(typed: str) -> None:
    name = tidy_name(typed)
    if (character := _first_unfit(_NON_JOINER.sub("", name))) is not None:
        message = _("A name can have letters, digits, “-” and “_”, but not %(character)s.")
        raise ValidationError(message, "character", {"character": quoted(character)})
    folded = fold_name(name)
    length = len(folded if len(folded) > LONGEST_FOLDED_NAME else name)
    if length not in NAME_LENGTHS:
        message = _("A name has 2 to 24 characters. This one has %(length)s.")
        raise ValidationError(message, "length", {"length": length})


def _first_unfit(name: str) -> str | None:
    """A character that no name can have, as it was typed."""
    if found := regex.search(f"[^{NAME_CHARACTERS}]", name):
        return str(found[0])
    if (plain := first_disallowed(_plain(name), allowed="-_")) is None:
        return None
    return next((each for each in name if plain in unicodedata.normalize("NFKC", each)), plain)


def validate_new_name(typed: str) -> None:
    """Stricter than `validate_name`, which is all that older accounts had to pass."""
    validate_name(typed)
    name = _NON_JOINER.sub("", _plain(typed))
    if invisible := _INVISIBLE.search(name):
        message = _("A name cannot have invisible characters, such as U+%(number)04X.")
        raise ValidationError(message, "invisible", {"number": ord(invisible[0])})
    if _PILE_OF_MARKS.search(unicodedata.normalize("NFD", name)):
        raise ValidationError(_("This name has too many accents on one letter."), "marks")
    if not regex.search(r"[^-_\p{Lm}\p{M}]", name):
        raise ValidationError(_("A name needs a letter or a digit."), "blank")
    if ornament := _ORNAMENT.search(name):
        message = _("A name can have letters, digits, “-” and “_”, but not %(character)s.")
        raise ValidationError(message, "character", {"character": quoted(ornament[0])})
    plain = regex.sub(r"[-_]", "", name)
    spellings = {plain, plain.rstrip("0123456789")}
    if _names_the_site(plain) or any(_reserved() & skeletons(each) for each in spellings):
        raise ValidationError(_("That name is kept for the site. Choose another."), "reserved")


def clean_title(typed: str, *, beside: Iterable[str], reserved: Iterable[object] = ()) -> str:
    """The name of a club or a tournament. It may repeat one `beside` it, but not imitate it.

    `reserved` are the site's own titles, as lazy translations. Each is refused in every language,
    with any numbers in place of its placeholders.
    """
    title = " ".join(tidy_name(_NEEDLESS.sub("", typed)).split())
    if strange := regex.search(r"[\p{Cc}\p{Cs}\p{Co}]", title):
        message = _("A name cannot have invisible characters, such as U+%(number)04X.")
        raise ValidationError(message, "invisible", {"number": ord(strange[0])})
    if len(title) not in TITLE_LENGTHS:
        message = _("This name can have 2 to 40 characters, but has %(length)s.")
        raise ValidationError(message, "length", {"length": len(title)})
    if _PILE_OF_MARKS.search(unicodedata.normalize("NFD", title)):
        raise ValidationError(_("This name has too many accents on one letter."), "marks")
    if not regex.search(r"[\p{L}\p{N}]", title):
        raise ValidationError(_("A name needs a letter or a digit."), "blank")
    if _names_the_site(regex.sub(r"\p{P}", "", title)) or _is_one_of(title, list(reserved)):
        raise ValidationError(_("That name is kept for the site. Choose another."), "reserved")
    looks, folded = skeletons(title), fold_title(title)
    if any(skeleton(other) in looks and fold_title(other) != folded for other in beside):
        raise ValidationError(_("That name looks too much like one that is in use."), "alike")
    return title


def _is_one_of(title: str, reserved: list[object]) -> bool:
    kept = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for text in reserved:
                kept |= skeletons(regex.sub(r"%\(\w+\)[sd]|\P{L}", "", str(text)))
    # A digit within a word may stand for a letter, so those are tried both ways.
    spellings = (regex.sub(drop, "", _plain(title)) for drop in (r"\P{L}", r"\W|_|[\d\W]+$"))
    return any(kept & skeletons(spelling) for spelling in spellings)


def _names_the_site(name: str) -> bool:
    """Any name with "kingsite" in it does. The host's name for the site must match whole."""
    own = skeletons(regex.sub(r"\W", "", settings.KINGSITE_NAME))
    return any(skeleton("kingsite") in each or each in own for each in skeletons(name))


def skeleton(name: str) -> str:
    """The form that names share if they look alike in any case, after Unicode's UTS #39."""
    # Capitals have other look-alikes than small letters do, so it is done before and after folding.
    return _UNSEEN.sub("", _prototypes(_prototypes(_plain(name)).casefold()))


def skeletons(name: str) -> set[str]:
    """The skeletons as written and in small letters, since "I" looks like "l" but means "i"."""
    return {skeleton(name), skeleton(fold_name(name))}


@cache
def _reserved() -> set[str]:
    """The skeletons of what the site calls its staff, and its players without a name."""
    names = _STAFF.split()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            advisor = _("The advisor")
            names += [_("Guest"), _("You"), _("Deleted account"), advisor, advisor.split()[-1]]
    plain = [regex.sub(r"\W", "", name) for name in names]
    return {skeleton(each) for name in plain for each in (name, name.lower(), name.upper())}


def _prototypes(text: str) -> str:
    return unicodedata.normalize(
        "NFD", "".join(map(_prototype, unicodedata.normalize("NFD", text)))
    )


@lru_cache(maxsize=4096)
def _prototype(character: str) -> str:
    """The character that stands for all that look like this one.

    The library links the two both ways, without saying which is the prototype. It is the one with
    several look-alikes, or in a mere pair the lower one.
    """
    doubles = _doubles(character)
    if len(doubles) != 1:
        return character
    if len(doubles[0]) > 1 or len(_doubles(doubles[0])) > 1:
        return doubles[0]
    return min(character, doubles[0])


def _doubles(character: str) -> list[str]:
    # The library wraps each right-to-left character in two marks of direction.
    found = confusables_data.get(character) or confusables_data.get(f"\u200e{character}\u200e", [])
    return [double["c"].strip("\u200e") for double in found]


def checked_title(typed: str, *, beside: Iterable[str], reserved: Iterable[object] = ()) -> str:
    try:
        return clean_title(typed, beside=beside, reserved=reserved)
    except ValidationError as error:
        raise Refusal(Code.MALFORMED, error.messages[0]) from None
