"""A stranger's page is built once for all strangers, and reaches nobody else."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.cache import caches
from django.http import HttpResponse
from django.test import Client, RequestFactory
from playwright.sync_api import expect

from game.models import Game, Player
from game.web.shared_pages import SharedPages
from tests.plays import WON
from tests.support import stack
from tests.support.games import account, give_up_after_a_move, play, start
from tests.support.groups import stock_fair_seeds
from tests.support.programs import wait_for
from tests.support.reading import client_of, text_of

PAGES = ["/", "/leaderboard/", "/players/ada/", "/daily/", "/rules/", "/watch/"]


@pytest.fixture
def ada(db, settings):
    """In her test, nothing that is kept gets too old."""
    settings.KINGSITE_CACHE_SECONDS = 3600
    return account()


@pytest.mark.parametrize("path", PAGES)
def test_a_second_stranger_costs_no_query_and_gets_no_cookie(ada, path, django_assert_num_queries):
    first = Client().get(path)
    with django_assert_num_queries(0):
        second = Client().get(path)
        unchanged = Client().get(path, headers={"If-None-Match": first["ETag"]})
    assert (second.content, unchanged.status_code) == (first.content, 304)
    assert not first.cookies
    assert "public" in second["Cache-Control"]
    assert set(second["Vary"].split(", ")) == {"Accept-Encoding", "Accept-Language", "Cookie"}


@pytest.mark.parametrize("path", PAGES)
def test_an_accounts_page_is_never_shared(ada, path):
    for _ in range(2):
        own = client_of(ada).get(path)
        assert ("Log out" in own.text, "private" in own["Cache-Control"]) == (True, True)
        assert "Log out" not in Client().get(path).text


def test_each_language_host_and_encoding_has_its_own_copy(ada):
    Client().get("/rules/")
    chosen = Client(headers={"Cookie": "django_language=fr"})
    assert '<html lang="fr"' in chosen.get("/rules/").text
    assert '<html lang="de"' in Client().get("/rules/", headers={"Accept-Language": "de"}).text
    assert "http://localhost/" in Client().get("/rules/", headers={"Host": "localhost"}).text
    assert Client().get("/rules/", headers={"Host": "elsewhere.example"}).status_code == 400
    assert Client().get("/", headers={"Accept-Encoding": "gzip"})["Content-Encoding"] == "gzip"
    assert "Play now" in Client().get("/").text


def test_a_private_site_keeps_nothing_for_strangers(ada, settings):
    settings.KINGSITE_PRIVATE = True
    assert [client_of(ada).get(path).status_code for path in PAGES] == [200] * len(PAGES)
    assert [Client().get(path).status_code for path in PAGES] == [302] * len(PAGES)


def test_a_player_sees_their_own_result_at_once(ada):
    paths = ["/players/ada/", f"/deals/{WON['seed']}/"]
    for reader in (Client(), client_of(account("bob")), client_of(ada)):
        assert [reader.get(path).status_code for path in paths] == [200, 200]
    game = play(ada, WON)
    assert [game.id in client_of(ada).get(path).text for path in paths] == [True, True]


def test_readers_share_a_profile_only_if_they_may_know_the_same(ada, people_with_a_daily_deal):
    game, finished, waiting = people_with_a_daily_deal
    for _ in range(2):
        assert game.id in client_of(finished).get("/players/ada/").text
        assert game.id not in client_of(waiting).get("/players/ada/").text
        assert game.id not in Client().get("/players/ada/").text
    give_up_after_a_move(waiting, start(waiting, kind="daily"))
    assert game.id in client_of(waiting).get("/players/ada/").text
    german = client_of(waiting).get("/players/ada/", headers={"Accept-Language": "de"})
    assert "Ergebnis" in text_of(german)


@pytest.fixture
def people_with_a_daily_deal(ada):
    """Ada's game, someone else who has finished it, and someone who has not."""
    stock_fair_seeds()
    bob, game = account("bob"), start(ada, kind="daily")
    give_up_after_a_move(ada, game), give_up_after_a_move(bob, start(bob, kind="daily"))
    return game, bob, account("cy")


def test_query_strings_cannot_fill_the_memory(ada):
    middleware, kept = SharedPages(lambda request: HttpResponse("page")), caches["pages"]._cache
    middleware(RequestFactory().get("/", {"long": "x" * 600}))
    assert not kept
    for number in range(1000):
        middleware(RequestFactory().get("/", {"n": number}))
    assert 200 <= len(kept) <= 300


def test_a_burst_builds_a_page_once(ada):
    arrived, built = threading.Barrier(20), []

    def build(request):
        built.append(request)
        wait_for(lambda: len(asked) == arrived.parties)
        return HttpResponse("page")

    def ask(request):
        arrived.wait(), asked.append(request)
        return middleware(request).text

    middleware, asked = SharedPages(build), []
    with ThreadPoolExecutor(arrived.parties) as pool:
        pages = list(pool.map(ask, [RequestFactory().get("/") for _ in range(arrived.parties)]))
    assert (pages, len(built)) == (["page"] * arrived.parties, 1)


@pytest.mark.parametrize(
    ("origin", "has_session", "status"),
    [
        ("http://testserver", False, 302),
        ("http://testserver", True, 302),
        (None, False, 403),
        (None, True, 403),
        ("https://elsewhere.example", False, 403),
        ("https://elsewhere.example", True, 403),
        ("null", False, 403),
    ],
)
def test_a_form_without_a_token_is_believed_by_its_origin(ada, origin, has_session, status):
    client = Client(enforce_csrf_checks=True, headers={"Origin": origin} if origin else {})
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get("/").text)[1]
    if has_session:
        client.force_login(Player.objects.get())
    form = f"kind=random&csrfmiddlewaretoken={token}"
    sent = client.post("/games/", form, "application/x-www-form-urlencoded")
    assert (sent.status_code, Game.objects.count()) == (status, status == 302)


@pytest.mark.parametrize("path", ["/stamp/", "/offline/", "/offline/home/"])
def test_what_a_strangers_browser_fetches_by_itself_sets_no_cookie(ada, path):
    answer = Client().get(path)
    assert (answer.status_code, dict(answer.cookies)) == (200, {})


def test_what_is_deleted_soon_leaves_the_pages_even_while_redis_is_away(make_site, redis_server):
    site = make_site(
        **stack.environment() | {"REDIS_URL": redis_server.url, "KINGSITE_CACHE": "on"}
    )
    ada, readers = site.player("ada"), [site.guest().http, site.player("bob").http]
    game = ada.play(ada.start(WON["seed"]), WON["steps"])
    paths = ["/players/ada/", f"/deals/{WON['seed']}/"]

    def telling():
        pages = [it.get(path).raise_for_status() for it in readers for path in paths]
        return [game["id"] in page.text for page in pages]

    redis_server.close()
    assert all(telling())
    with site.database():
        Game.objects.all().delete()
    wait_for(lambda: not any(telling()))


def test_an_open_page_gets_a_result_that_its_first_refresh_was_too_early_for(make_site, window):
    site = make_site(KINGSITE_CACHE="on")
    ada, path = site.player("ada"), f"/deals/{WON['seed']}/"
    state, page = ada.play(ada.start(WON["seed"]), WON["steps"][:-1]), window(site.guest(), path)
    old = page.reload()
    copy = {"body": old.body(), "headers": {"Cache-Control": old.headers["cache-control"]}}
    page.route(site.url + path, lambda it: it.fulfill(**copy, content_type="text/html"), times=1)
    ada.play(state, WON["steps"][-1:])
    expect(page.locator("#results")).to_contain_text("ada")
