"""A form that is sent twice, at once or afterwards, gives its first result."""

import contextlib
import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import httpx
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from game.models import Player, Token
from tests.support.lobby import clear_open_table
from tests.support.parties import read
from tests.support.programs import wait_for
from tests.support.races import race_of
from tests.support.site import LOOPBACK

PASSWORD, NEW = "vier Könige", "acht Damen!"


def thrice(visitor, page, action=None, **fields):
    """Two presses at once, and one after their answers have set their cookies."""
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', visitor.http.get(page).text)[1]
    fields["csrfmiddlewaretoken"], cookies = token, dict(visitor.http.cookies)
    origin = {"Origin": visitor.site.url}

    def press(_):
        url = visitor.site.url + (action or page)
        return httpx.post(url, data=fields, cookies=cookies, headers=origin, **LOOPBACK)

    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(press, range(2)))
    visitor.http.cookies.extract_cookies(answers[1])
    answers.append(visitor.http.post(action or page, data=fields, headers=origin))
    seen = {(each.status_code, each.headers.get("Location"), each.text) for each in answers}
    assert len(seen) == 1, [each.status_code for each in answers]
    return answers[0]


def name_of(visitor):
    return visitor.http.get("/stamp/").json()["account"]


def test_an_account_from_signing_up_to_its_deletion(site):
    ada = site.guest()
    thrice(ada, "/accounts/signup/", username="twice", password1=PASSWORD, password2=PASSWORD)
    assert name_of(ada) == "twice"
    thrice(ada, "/accounts/password/change/", oldpassword=PASSWORD, password1=NEW, password2=NEW)
    assert name_of(ada) == "twice"
    thrice(ada, "/", "/accounts/logout/")
    assert name_of(ada) is None
    thrice(ada, "/accounts/login/", login="twice", password=NEW)
    asked = thrice(ada, "/settings/", "/settings/tokens/", label="bot").headers["Location"]
    made = thrice(ada, asked, password=NEW)
    token = Token.objects.get(player__username="twice")
    assert token.digest == Token.digest_of(re.search(r"kingsite_[\w-]+", made.text)[0])
    assert thrice(ada, "/settings/", f"/settings/tokens/{token.pk}/revoke/").status_code == 302
    assert thrice(ada, "/accounts/delete/", password=NEW).headers["Location"] == "/"
    assert not Player.objects.filter(username="twice").exists()


def test_a_form_is_carried_through_though_its_browser_hangs_up(site):
    ada, path = site.guest(), "/accounts/signup/"
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', ada.http.get(path).text)[1]
    fields = {"username": "hasty", "password1": PASSWORD, "password2": PASSWORD}
    first = ada.http.build_request("POST", path, data=fields | {"csrfmiddlewaretoken": token})
    with contextlib.closing(HTTPConnection("127.0.0.1", site.port)) as connection:
        connection.request("POST", path, first.read(), dict(first.headers))
    wait_for(Player.objects.filter(username="hasty").exists)
    assert ada.http.send(first).status_code == 302
    assert name_of(ada) == "hasty"


def test_an_answer_is_repeated_only_to_the_browser_that_got_it(site):
    ada, other = site.guest(), site.guest()
    sent = thrice(ada, "/accounts/signup/", username="once", password1=NEW, password2=NEW).request
    headers = {"Content-Type": sent.headers["Content-Type"]}
    assert other.http.post(sent.url, content=sent.content, headers=headers).status_code == 403
    assert name_of(other) is None


def test_games_and_races(site):
    ada, bob = site.player(), site.player()
    assert thrice(ada, "/", "/games/", kind="random").status_code == 302
    room = thrice(ada, "/races/", "/races/new/", listed="true").headers["Location"]
    for visitor, action in [(bob, "join"), (bob, "leave"), (ada, "leave")]:
        assert thrice(visitor, "/", f"{room}{action}/").status_code == 302
    race, *games = race_of(ada, bob)
    room = f"/races/{race['id']}/"
    assert thrice(ada, "/", f"{room}start/").headers["Location"] == room
    for visitor, game in zip((ada, bob), games, strict=True):
        thrice(visitor, "/", f"{room}leave/", give_up=game["id"])
    assert (
        len({thrice(each, "/", f"{room}rematch/").headers["Location"] for each in (ada, bob)}) == 1
    )


def test_parties(site):
    host, guest = site.guest(), site.guest()
    wall = thrice(host, "/", "/parties/new/").headers["Location"]
    party = read(host, {"id": wall.split("/")[2]})
    room = thrice(guest, f"/join/{party['code']}/", name="Kim").headers["Location"]
    assert (party["hosts"], room) == (True, f"/parties/{party['id']}/")
    assert [row["name"] for row in read(host, party)["rows"]] == ["Kim"]

    clear_open_table()
    table = thrice(site.guest(), "/", "/parties/open/join/").headers["Location"]
    assert read(host, {"id": table.split("/")[2]})["people"] == 1


def test_many_can_log_in_to_one_account_at_once(make_site):
    site = make_site(KINGSITE_RATE_LIMITS="on")
    with site.database():
        Player.objects.create_user("class")
        # The server does not know the tests' quick hash.
        hashed = PBKDF2PasswordHasher().encode(PASSWORD, "salt" * 6, iterations=1)
        Player.objects.update(password=hashed)

    def log_in(visitor):
        fields = {"login": "class", "password": PASSWORD}
        headers = {"X-CSRFToken": visitor.http.cookies["csrftoken"]}
        return visitor.http.post("/accounts/login/", data=fields, headers=headers).status_code

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(log_in, [site.guest() for _ in range(8)])) == {302}
