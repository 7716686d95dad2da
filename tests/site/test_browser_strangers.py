"""A first visit, without any cookie, to pages that all strangers share."""

import re

from playwright.sync_api import expect

from game.models import Party
from tests.support.table import PHONE, Table


def first_visit(site, window, path, **options):
    (stranger := site.guest()).http.cookies.clear()
    return window(stranger, path, **PHONE, **options)


def test_a_stranger_reads_without_a_cookie_and_plays_with_one_tap(make_site, window):
    site = make_site(KINGSITE_CACHE="on")
    page = first_visit(site, window, "/rules/", service_workers="allow")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.goto("/")
    assert page.context.cookies() == []
    page.get_by_role("button", name="Play now").tap()
    Table(page).reaches(0)


def test_a_strangers_form_that_is_sent_twice_makes_one_party(make_site, window):
    site = make_site(KINGSITE_CACHE="on")
    page = first_visit(site, window, "/friends/")
    sent = []

    def send_twice(route):
        cookie = {"Cookie": route.request.header_value("Cookie") or ""}
        for _ in range(2):
            sent.append(route.fetch(headers=route.request.headers | cookie, max_redirects=0))
        route.fulfill(response=sent[-1])

    page.context.route("**/parties/new/", send_twice)
    page.get_by_role("button", name="Host a party").tap()
    expect(page).to_have_url(re.compile("/wall/$"))
    assert [answer.status for answer in sent] == [302, 302]
    with site.database():
        assert Party.objects.filter(open_table=False).count() == 1
