"""What is slow or stuck holds up nothing else."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished, request_started

from game.runtime import request_queue
from kingsite.queueing import queued
from tests.plays import WON, message_of


def test_a_frozen_advisor_is_replaced_and_only_hints_wait_for_it(make_site):
    site = make_site()
    sockets = []
    for _ in range(6):
        visitor = site.guest()
        sockets.append(visitor.socket(f"games/{visitor.start(WON['seed'])['id']}"))
    mover, first, *askers = sockets
    first.send({"type": "hint", "version": 0})
    first.state(1)
    [advisor] = psutil.Process(site.process.pid).children()
    advisor.suspend()
    for socket in askers:
        socket.send({"type": "hint", "version": 0})
    mover.send(message_of(WON["steps"][0], 0))
    game_id = mover.state(1)["id"]
    assert visitor.socket(f"games/{game_id}").state()["version"] == 1
    assert [socket.state(1)["hint"] for socket in askers] == [
        first.received[-1]["state"]["hint"]
    ] * 4
    assert not advisor.is_running()


@pytest.mark.django_db(transaction=True)
def test_past_what_it_can_do_newcomers_get_a_503_and_those_in_line_their_page(monkeypatch):
    monkeypatch.setattr(request_queue, "_turn", asyncio.Lock())
    monkeypatch.setattr(request_queue, "_LONGEST_WAIT", 0)
    monkeypatch.setattr(request_queue, "_LONGEST_TURN", 60)

    async def visit():
        way = httpx.ASGITransport(queued(ASGIHandler()))
        async with httpx.AsyncClient(transport=way, base_url="http://localhost") as browser:
            async with request_queue.turn():
                in_line = asyncio.create_task(browser.get("/rules/"))
                while not request_queue.is_overloaded():  # noqa: ASYNC110
                    await asyncio.sleep(0)
                page = await browser.get("/", headers={"Accept-Language": "de"})
                api = await browser.get("/api/v1/games")
                move = await browser.put("/api/v1/games/any/actions")
            return page, api, move, await in_line

    page, api, move, waited = asyncio.run(visit())
    assert [each.status_code for each in (page, api, move, waited)] == [503, 503, 405, 200]
    assert page.headers["Retry-After"] == api.headers["Retry-After"] == "5"
    assert "Gerade sind sehr viele hier" in page.text
    assert api.json()["code"] == "unavailable"


@pytest.mark.django_db(transaction=True)
def test_a_request_that_the_server_cancels_is_still_finished():
    started, finished = threading.Event(), threading.Event()

    def note(signal, **_):
        (started if signal is request_started else finished).set()

    async def visit():
        way = httpx.ASGITransport(queued(ASGIHandler()))
        async with httpx.AsyncClient(transport=way, base_url="http://localhost") as browser:
            asking = asyncio.create_task(browser.get("/healthz"))
            while not started.is_set():  # noqa: ASYNC110
                await asyncio.sleep(0)
            assert asking.cancel()
            # This signal gives the database connection back.
            assert await asyncio.to_thread(finished.wait, 30)

    request_started.connect(note)
    request_finished.connect(note)
    asyncio.run(visit())


def test_a_crowd_that_connects_at_once_is_told_apart(site):
    visitors = [site.player() if number % 2 else site.guest() for number in range(8)]
    games = [visitor.start(WON["seed"])["id"] for visitor in visitors]

    def may_move(visitor, game_id):
        socket = visitor.socket(f"games/{game_id}")
        socket.state()
        socket.send(message_of(WON["steps"][0], 1))
        return socket.next("error")["code"] != "forbidden"

    pairs = [(visitor, game_id) for visitor in visitors for game_id in games[:4]]
    with ThreadPoolExecutor(len(pairs)) as pool:
        answers = list(pool.map(may_move, *zip(*pairs, strict=True)))
    assert answers == [row == column for row in range(8) for column in range(4)]
