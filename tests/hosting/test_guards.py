"""Limits per address, and on what one connection can make the server hold."""

import contextlib
import itertools
import json
import socket
import time

import psutil
import pytest
from websockets import ConnectionClosed

from game.models import Player, Text
from game.runtime import limits
from tests.plays import WON, message_of
from tests.support.metrics import metric
from tests.support.programs import free_port, frozen, wait_for
from tests.support.silent_client import read_until_dropped
from tests.support.site import Site

_addresses = (f"203.0.113.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def _guarded():
    env = {"KINGSITE_RATE_LIMITS": "on", "KINGSITE_TRUSTED_PROXIES": "127.0.0.1"}
    with contextlib.closing(Site(KINGSITE_METRICS=str(free_port()), **env)) as site:
        yield site


@pytest.fixture
def site(_guarded, borrow_site):
    return borrow_site(_guarded)


def exchange(site, head, *more):
    """The beginning of the answer to a request that is written by hand, and may be unfinished."""
    with socket.create_connection(("127.0.0.1", site.port), timeout=20) as connection:
        connection.sendall(head.replace(b"\n", b"\r\n") + b"".join(more))
        return connection.recv(65536).decode(errors="replace")


@pytest.mark.parametrize(
    ("path", "named"),
    [("/api/v1/games", " 4 KB"), ("/api/v1/relaxed-games", "64 KB"), ("/games/", "64 KB")],
)
def test_a_huge_body_is_refused_before_it_has_been_sent(site, path, named):
    head = f"POST {path} HTTP/1.1\nHost: localhost\n".encode()
    announced = exchange(site, head + b"Content-Length: 99999999999\nExpect: 100-continue\n\n")
    unannounced = exchange(site, head + b"Transfer-Encoding: chunked\n\nFFFFFF\n", b"x" * 70_000)
    assert announced.startswith("HTTP/1.1 400")
    assert unannounced.startswith("HTTP/1.1 400")
    visitor = site.guest()
    for body in ({"content": b"x" * 5_000_000}, {"files": {"file": b"x" * 100_000}}):
        response = visitor.http.post(path, **body)
        assert (response.status_code, named in response.text) == (400, True)


def test_only_an_admin_may_send_a_long_form(site):
    admin, player = site.player(), site.player()
    with site.database():
        Player.objects.filter(pk=admin.account.pk).update(is_staff=True, is_superuser=True)
    form = {"kind": "privacy", "language": "de", "body": "Über deine Daten." * 20_000}
    csrf = {"X-CSRFToken": admin.http.cookies["csrftoken"]}
    assert admin.http.post("/admin/game/text/add/", data=form, headers=csrf).is_redirect
    with site.database():
        assert Text.objects.get(kind="privacy").body == form["body"]
    too_long = admin.http.post("/admin/game/text/add/", data={"body": "x" * 2**20}, headers=csrf)
    assert (too_long.status_code, "1 MB" in too_long.text) == (400, True)
    assert admin.http.post("/games/", data=form, headers=csrf).status_code == 400

    for session in ("none", player.http.cookies["sessionid"]):
        head = (
            "POST /admin/game/text/add/ HTTP/1.1\nHost: localhost\nContent-Length: 500000\n"
            "Content-Type: application/x-www-form-urlencoded\n"
            f"Cookie: csrftoken={'x' * 32}; sessionid={session}\n\n"
        )
        assert exchange(site, head.encode(), b"body=").startswith("HTTP/1.1 400")


@pytest.mark.parametrize(
    "header",
    [
        b"Daphne-Root-Path: /\xff",
        b"Sec-WebSocket-Protocol: \xff",
        b"Cookie: \xff=\xfe; sessionid=%00; csrftoken=\xe4",
        b"Host: \xff",
        b"X-Forwarded-For: \xff, ::1%\xe4, 999.1.1.1",
        b"Origin: http://[",
        b"Content-Type: multipart/form-data; boundary=\xff; charset*=bad''%ff",
        b"Content-Type: text/plain; charset=rot13",
        b"Accept-Language: " + b"x-" * 3000,
        b"Authorization: Bearer \xff",
        b"Range: bytes=9-1\nIf-Modified-Since: 0 Jan 99999999999 00:00:00\nIf-None-Match: \xff",
    ],
    ids=lambda header: header.partition(b":")[0].decode(),
)
def test_a_bad_header_is_no_server_error(site, header):
    upgrade = b"Upgrade: websocket\nConnection: Upgrade\nSec-WebSocket-Version: 13\n"
    upgrade += b"Sec-WebSocket-Key: a2luZ3NpdGUta2luZ3MtMQ==\n"
    for start in (
        b"GET /?a=%41 HTTP/1.1\n",
        b"GET /static/css/shared/base.css HTTP/1.1\n",
        b"POST /accounts/login/ HTTP/1.1\nContent-Length: 0\n",
        b"POST /api/v1/games HTTP/1.1\nContent-Length: 0\n",
        b"GET /ws/games/aaaaaaaaaaaa/?a=%41 HTTP/1.1\n" + upgrade,
    ):
        host = b"" if header.startswith(b"Host") else b"Host: localhost\n"
        answer = exchange(site, start + host + header + b"\n\n")
        assert answer[9:10] in tuple("1234"), (start, answer)


def test_a_slow_client_has_some_seconds_to_read_why_its_socket_is_closed(site):
    began = time.monotonic()
    client = read_until_dropped(site, "/ws/games/aaaaaaaaaaaa/")
    assert time.monotonic() - began > 3
    assert client.close_rcvd.code == 4404


def test_metrics_count_sockets_actions_and_their_time(site):
    def counts():
        stored = metric(site, "kingsite_action_seconds_count").total()
        return metric(site, "kingsite_actions_total", by="answer"), stored

    (answers, timed), visitor = counts(), site.guest()
    state = visitor.play(visitor.start(WON["seed"]), WON["steps"][:1])
    player = visitor.socket(f"games/{state['id']}")
    for _ in range(2):
        player.send(message_of(WON["steps"][1], 1))
    player.next("error")
    assert (counts()[0] - answers, counts()[1] - timed) == ({"stored": 2, "stale": 1}, 2)
    wait_for(lambda: metric(site, "kingsite_sockets").total() == 1)
    player.connection.close()
    wait_for(lambda: metric(site, "kingsite_sockets").total() == 0)


def test_a_client_cannot_move_the_sites_links(site):
    assert "elsewhere" not in site.guest(**{"Daphne-Root-Path": "/elsewhere"}).http.get("/").text


def test_a_socket_that_floods_is_dropped_and_costs_little(site):
    visitor = site.guest()
    path = f"games/{visitor.start(WON['seed'])['id']}"
    player, flooder = visitor.socket(path), site.guest().socket(path)
    server = psutil.Process(site.process.pid)
    before = server.memory_info().rss
    padded = json.dumps({"type": "undo", "version": 0, "padding": "x" * 3000})

    def flood():
        for _ in range(50_000):
            flooder.connection.send(padded)

    with pytest.raises(ConnectionClosed):
        flood()
    assert any(message.get("code") == "too_fast" for message in drained(flooder))
    # It was sent 30 MB at least.
    assert server.memory_info().rss - before < 15e6
    player.send(message_of(WON["steps"][0], 0))
    assert player.state(1)["version"] == 1


def drained(opened):
    opened.close_code()
    return opened.received


def test_a_burst_that_is_only_too_fast_gets_an_answer_to_each_message(site):
    visitor = site.guest()
    player = visitor.socket(f"games/{visitor.start()['id']}")
    for _ in range(2000):
        player.send({"type": "undo", "version": 0})
    assert {player.next("error")["code"] for _ in range(2000)} == {"illegal", "too_fast"}


def test_new_guests_are_limited_by_their_real_address(client, db, settings, monkeypatch):
    assert limits.NEW_GUESTS.burst >= 200, "several classrooms"
    monkeypatch.setattr(limits, "NEW_GUESTS", limits.Limit("guests", per_second=0.001, burst=2))

    def status(address, asker=None):
        return (asker or type(client)()).post("/games/", REMOTE_ADDR=address).status_code

    assert status("2001:db8::1", client) == status("2001:db8::2") == 302
    assert status("2001:db8::3") == 429, "one household has all of a /64"
    assert status("2001:db8::1", client) == status("2001:db8:1::1") == 302


def test_new_games_are_limited_by_address_whoever_starts_them(client, db, monkeypatch):
    few = limits.Limit("games", per_second=0.001, burst=2)
    monkeypatch.setattr(limits, "NEW_GAMES_PER_ADDRESS", few)
    assert [type(client)().post("/games/").status_code for _ in range(3)] == [302, 302, 429]


def test_sign_ups_are_limited_by_the_real_address(site):
    def sign_up(http):
        form = {"csrfmiddlewaretoken": http.cookies["csrftoken"]}
        return http.post("/accounts/signup/", data=form).status_code

    school = next(_addresses)
    http = site.guest(**{"X-Forwarded-For": school}).http
    assert [sign_up(http) for _ in range(201)] == [200] * 200 + [429]
    assert sign_up(site.guest(**{"X-Forwarded-For": f"192.0.2.1, {school}"}).http) == 429
    assert sign_up(site.guest(**{"X-Forwarded-For": next(_addresses)}).http) == 200


def test_a_crowd_can_wait_to_be_accepted(site):
    server = psutil.Process(site.process.pid)
    with frozen(server), contextlib.ExitStack() as crowd:
        # Past the backlog, connecting would hang.
        waiting = [
            crowd.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=5))
            for _ in range(120)
        ]
        assert all(connection.getpeername()[1] == site.port for connection in waiting)
