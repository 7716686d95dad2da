import re
from datetime import UTC, datetime

import brotli
import pytest
from django.template import Context, Template
from django.test import Client
from django.utils import translation

from tests.support.client import PASSWORD, log_in, sign_up
from tests.support.reading import text_of

pytestmark = pytest.mark.django_db

FORMAL = re.compile(r"\b(Sie|Ihnen|Ihre?[mnrs]?)\b")


def language_of(page):
    return re.search(r'<html lang="(\w+)"', page.text)[1]


@pytest.mark.parametrize(
    ("preferred", "language"),
    [("de-AT,en;q=0.5", "de"), ("fi,de;q=0.5", "de"), ("fi", "en"), ("fr-CA", "fr"), ("es", "es")],
)
def test_the_browser_chooses_the_language(client, preferred, language):
    assert language_of(client.get("/", headers={"Accept-Language": preferred})) == language


def test_the_switch_outranks_the_browser_and_is_remembered():
    client = Client(headers={"Accept-Language": "de"})
    answer = client.post("/language/", {"language": "en", "next": "/rules/"})
    assert answer.url == "/rules/"
    assert answer.cookies["django_language"]["max-age"] == 365 * 24 * 3600
    assert language_of(client.get("/")) == "en"


def test_the_scripts_catalog_is_kept_for_good_and_english_needs_none(client):
    assert "/language/de" not in client.get("/").text
    page = client.get("/", headers={"Accept-Language": "de"})
    catalog = client.get(re.search(r"/language/de\.\w+\.js", page.text)[0])
    assert '"queen":"Dame"' in catalog.text
    packed = client.get(catalog.request["PATH_INFO"], headers={"Accept-Encoding": "gzip, br"})
    assert packed["Content-Encoding"] == "br"
    assert brotli.decompress(packed.content) == catalog.content
    assert "Accept-Encoding" in catalog["Vary"]
    assert "immutable" in catalog["Cache-Control"]
    assert "Cache-Control" not in client.get("/language/de.outdated.js")
    assert client.get("/language/fi.x.js").status_code == 404


@pytest.mark.parametrize(
    ("language", "written"),
    [("en", "Mar 1, 2026 88% 1:07 2:01:07"), ("de", "1. März 2026 88 % 1:07 2:01:07")],
)
def test_dates_shares_and_times_are_written_the_readers_way(language, written):
    figures = (
        "{% load figures %}{{ at|day }} {{ 0.876|percent }} {{ 67999|clock }} {{ long|clock }}"
    )
    context = Context({"at": datetime(2026, 3, 1, 12, tzinfo=UTC), "long": 7_267_000})
    with translation.override(language):
        assert text_of(Template(figures).render(context)) == written


def account_pages(client):
    """Every account page, and every way of filling one in wrongly."""
    yield client.get("/accounts/signup/")
    yield client.get("/accounts/inactive/")
    yield client.post("/accounts/signup/")
    for name, password in [("x" * 200, "kurz"), ("a\0", "password"), ("wilhelmina", "wilhelmina")]:
        yield sign_up(client, name, password)
    mismatch = {"password1": PASSWORD, "password2": "anders"}
    yield client.post("/accounts/signup/", {"username": "ada", **mismatch})
    yield client.get(sign_up(client, "ada").url)
    change = "/accounts/password/change/"
    yield client.post(change, {"oldpassword": "falsch", **mismatch})
    same = dict.fromkeys(("oldpassword", "password1", "password2"), PASSWORD)
    yield client.post(change, same, follow=True)
    yield client.post("/accounts/delete/", {"password": "falsch"})
    yield client.post("/settings/tokens/", {"label": "x" * 41})
    yield client.get("/accounts/logout/")
    yield client.post("/accounts/logout/", follow=True)
    yield sign_up(client, "ada")
    yield log_in(client, "x" * 200)
    for _ in range(6):
        yield log_in(client, "ada", "falsch")


def test_the_account_pages_never_say_sie():
    texts = [text_of(page) for page in account_pages(Client(headers={"Accept-Language": "de"}))]
    assert [text for text in texts if FORMAL.search(text)] == []
    for expected in ("Gib beide Male", "Du hast dich abgemeldet", "Zu viele falsche Passwörter"):
        assert expected in " ".join(texts)


def test_too_many_password_changes_get_a_page_of_ours():
    client = Client(headers={"Accept-Language": "de"})
    sign_up(client, "ada")
    page = [client.post("/accounts/password/change/") for _ in range(6)][-1]
    assert page.status_code == 429
    assert "Warte ein paar Minuten" in text_of(page)
