"""Nobody can take a name that looks like another's, like nothing, or like the site's own."""

import unicodedata

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import translation
from django.utils.translation import gettext_lazy

from game.accounts.services import make_token
from game.core.hooks import faults
from game.models import Club, Player
from game.models.names import clean_title
from tests.support.client import PASSWORD, log_in, sign_up, whoami

pytestmark = pytest.mark.django_db


def refusal(name):
    answer = sign_up(Client(), name)
    return answer.context["form"].errors["username"][0] if answer.status_code == 200 else None


@pytest.mark.parametrize(
    ("taken", "double"),
    [
        ("ada", "\u0430d\u0430"),
        ("ada", "\u0391D\u0391"),
        ("\u0441\u043e\u0440", "cop"),
        ("lisa", "Iisa"),
        ("lisa", "1isa"),
        ("Ole", "0le"),
        ("mia", "rnia"),
        ("mia", "mi\u0307a"),
        ("zoë", "zo\u0451"),
        ("\u0639\u0644\u064a", "\u0639\u0644\u06cc"),
        ("\u30ab\u30ed", "\u529b\u53e3"),
    ],
)
def test_a_double_of_a_name_is_refused(taken, double):
    assert refusal(taken) is None
    assert "looks too much like" in refusal(double)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ada\ufe0f", "U+FE0F"),
        ("ada\u034f", "U+034F"),
        ("\u3164\u3164", "invisible"),
        ("\u115f\u1160", "invisible"),
        ("__", "a letter or a digit"),
        ("\u0640\u0640\u0640", "a letter or a digit"),
        ("\u02d1\u02d1", "a letter or a digit"),
        ("ada\u0640", "but not"),
        ("\u1d00\u1d05\u1d00", "but not"),
        ("a\u200cda", "but not"),
        ("Kingsite-Support", "kept for the site"),
        ("KINGSITE_Team", "kept for the site"),
        ("ade\u0301\u0301", "accents"),
        *[
            (name, "kept for the site")
            for name in ("Guest", "Gast7", "ADMIN", "\u0430dmin", "adm1n", "King-site", "_admin_")
        ],
    ],
)
def test_a_name_that_looks_like_nothing_or_like_the_site_is_refused(name, cause):
    assert cause in refusal(name)


def test_real_names_in_any_script_stand_side_by_side():
    names = "Jörg Jorg Nguyễn Иван Οδός محمد דוד अर्जुन 李明 さくら 민준 สมชาย ნინო Gaston Badminton"
    joined = ["葛\U000e0100城", "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"]
    assert [refusal(name) for name in [*names.split(), *joined]] == [None] * 17


def test_older_accounts_keep_names_that_could_not_be_taken_now(client):
    for name in ("ada", "\u0430d\u0430", "admin", "bo\ufe0f"):
        Player.objects.create_user(name, password=PASSWORD).full_clean()
        log_in(client := Client(), name)
        assert whoami(client) == name


def test_verify_notices_a_wrong_skeleton():
    Player.objects.create_user("ada")
    Player.objects.update(skeleton="")
    assert ["look" in fault for fault in faults()] == [True]


@pytest.mark.parametrize(
    ("typed", "spelling"),
    [
        ("MªJosé", "majose\u0301"),
        ("\uff21\uff44\uff41", "ada"),
        ("E\u0301mile²", "ÉMILE2"),
        ("\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",) * 2,
    ],
)
def test_a_name_is_shown_as_typed_and_found_in_any_spelling(client, admin_client, typed, spelling):
    shown = unicodedata.normalize("NFC", typed)
    assert refusal(typed) is None
    assert "taken" in refusal(spelling)
    log_in(client, spelling)
    assert whoami(client) == shown
    make_token(player=Player.objects.get(name=shown))
    for path in (
        f"/players/{spelling}/",
        f"/players/?q={spelling}",
        f"/report/?player={spelling}",
        *(f"/admin/game/{model}/?q={spelling}" for model in ("player", "token", "game")),
    ):
        assert f">{shown}<" in admin_client.get(path).text, path
    assert list(faults()) == []


@pytest.mark.parametrize(("name", "named"), [("Opa\u00b4s", "\u00b4"), ("um½", "½"), ("ada™", "™")])
def test_a_refused_character_is_named_as_it_was_typed(name, named):
    assert f"“{named}”" in refusal(name)


@pytest.mark.parametrize(
    ("typed", "sought"),
    [
        ("Clase 3º B", "CLASE 3o"),
        ("Opa\u00b4s Runde", "opa’s"),
        ("Skat um ½ 8", "½"),
        ("Ärger…", "ärger"),
    ],
)
def test_a_title_is_kept_as_typed_and_the_admin_finds_it(admin_client, typed, sought):
    for name in (typed, "Another"):
        Club.objects.create(name=clean_title(name, beside=[]))
    found = admin_client.get("/admin/game/club/", {"q": sought}).context["cl"].result_list
    assert [club.name for club in found] == [typed]


def test_a_reserved_title_is_refused_in_each_language_with_any_number(settings):
    weekly = gettext_lazy("Weekly tournament, week %(number)s")
    titles = ["WEEKLY TOURNAMENT - WEEK 7!", "Week1y tournament, week 9"]
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            titles.append(weekly % {"number": 53})
    for title in titles:
        with pytest.raises(ValidationError, match="kept for the site"):
            clean_title(title, beside=[], reserved=[weekly])
    assert clean_title("Weekly tournament of 5b", beside=[], reserved=[weekly])
