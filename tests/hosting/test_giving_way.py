"""While a move is under way, other threads wait before their queries."""

import asyncio
import threading

import pytest
from django.db import connections, transaction
from django.test import Client

from game.models import Player
from game.runtime import threads
from tests.support import loops

pytestmark = pytest.mark.django_db(transaction=True)


def waits_for_a_move(monkeypatch, work):
    """Runs `work(begin_move)`. The move ends as soon as `work` waits for it, or is done."""
    has_waited, may_end = [], threading.Event()

    def wait(seconds):
        if not threads._moves.idle.is_set():
            has_waited.append(seconds)
            may_end.set()
        return threading.Event.wait(threads._moves.idle)

    async def run():
        loop, moves = asyncio.get_running_loop(), []

        async def begin_move():
            moves.append(threads.for_move(may_end.wait))

        def in_a_thread():
            try:
                work(lambda: asyncio.run_coroutine_threadsafe(begin_move(), loop).result())
            finally:
                may_end.set()
                connections.close_all()

        await asyncio.to_thread(in_a_thread)
        await moves[0]

    monkeypatch.setattr(threads._moves.idle, "wait", wait)
    loops.run(run())
    return bool(has_waited)


@pytest.mark.parametrize(
    ("path", "waits"), [("/api/v1/games", True), ("/players/ada/", True), ("/healthz", False)]
)
def test_a_request_waits_unless_it_is_urgent(monkeypatch, path, waits):
    Player.objects.create_user("ada")

    def ask(begin_move):
        begin_move()
        assert Client().get(path).status_code == 200

    assert waits_for_a_move(monkeypatch, ask) == waits


def test_a_transaction_does_not_wait_as_the_move_may_need_its_locks(monkeypatch):
    def write(begin_move):
        with threads.giving_way(), transaction.atomic():
            begin_move()
            Player.objects.create_user("ada")

    assert not waits_for_a_move(monkeypatch, write)
