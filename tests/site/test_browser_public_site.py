import re

import pytest
from oidc_provider_mock import run_server_in_thread
from playwright.sync_api import expect

from game.models import Text
from tests.support.axe import violations
from tests.support.misfits import GERMAN_TOUCH, misfits
from tests.support.programs import free_port
from tests.support.table import Table


@pytest.mark.parametrize(("language", "letters"), [("fr", "RDV"), ("es", "RDJ")])
def test_each_language_draws_its_own_letters(site, window, language, letters):
    guest = site.guest()
    table = Table.open(window, guest, guest.start(), locale=language)
    for cell, letter in zip((0, 1, 4), letters, strict=True):
        expect(table.cell(cell).locator(f'use[href$="#rank-{letter}"]')).to_be_visible()


def test_a_school_logs_in_through_its_provider_and_all_its_pages_fit(make_site, window):
    name = "Städtisches Gymnasium am Königsplatz"
    with run_server_in_thread(port=free_port()) as server:
        site = make_site(
            KINGSITE_NAME=name,
            KINGSITE_PRIVATE="on",
            EMAIL_URL=f"smtp://127.0.0.1:{free_port()}",
            KINGSITE_OIDC_URL=f"http://localhost:{server.server_port}",
            **{f"KINGSITE_OIDC_{part}": "Schulportal" for part in ("CLIENT_ID", "SECRET", "NAME")},
        )
        with site.database():
            for kind in Text.Kind:
                Text.objects.create(kind=kind, language="de", body=f"Text für {kind}")
        page, faults = window(site.guest(), "/rules/", **GERMAN_TOUCH), []
        # The provider's own page would fetch its styles from elsewhere.
        page.route(re.compile("^https:"), lambda route: route.abort())

        def measure():
            faults.extend(f"{page.url} {it}" for it in [*misfits(page, [name]), *violations(page)])

        measure()
        page.get_by_role("button", name="Schulportal").press("Enter")
        page.locator("input[name=sub]").fill("4711")
        page.keyboard.press("Enter")
        page.get_by_label("Name").fill("Ada")
        measure()
        page.get_by_role("button", name="Registrieren").press("Enter")
        expect(page).to_have_url(f"{site.url}/rules/")

        page.goto("/settings/")
        page.locator("summary", has_text="Bots").press("Enter")
        page.get_by_role("button", name="Token erstellen").press("Enter")
        expect(page.get_by_role("heading", name="Bist du es?")).to_be_visible()
        measure()
        page.get_by_role("button", name="Schulportal").press("Enter")
        page.locator("input[name=sub]").fill("4711")
        page.keyboard.press("Enter")
        expect(page.locator(".secret")).to_be_visible()

    for path in ("/accounts/email/", "/accounts/password/reset/", "/privacy/", "/settings/"):
        page.goto(path)
        measure()
    assert not faults, "\n".join(faults)
    page.goto("/")
    page.get_by_role("button", name="Jetzt spielen").press("Enter")
    Table(page)
    expect(page.get_by_text("Text für notice")).to_be_visible()
    page.get_by_role("dialog", name="Hinweis").get_by_role("button").click()
    expect(page.get_by_text("Text für notice")).to_be_hidden()
    page.reload()
    Table(page)
    expect(page.get_by_text("Text für notice")).to_be_hidden()
    with site.database():
        Text.objects.filter(kind="notice").update(body="Etwas Neues")
    page.reload()
    expect(page.get_by_text("Etwas Neues")).to_be_visible()
