"""Pages cost the same however many games there are, counted in steps of SQLite's machine.

SQLite plans without statistics, so it can prefer an index that PostgreSQL never would.
"""

import pytest
from django.db import connection
from django.utils import timezone

from game.models import Game, Player

pytestmark = pytest.mark.django_db


def steps_of_a_visit(client):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 10)
    try:
        game = client.post("/games/", {"kind": "random"}).url
        resign = {"type": "resign", "version": 0}
        client.post(f"/api/v1{game}actions", resign, "application/json")
        for page in (game, "/", "/rules/", "/leaderboard/", "/deals/42/"):
            assert client.get(page).status_code == 200
    finally:
        connection.connection.set_progress_handler(None, 0)
    return len(steps)


def add_results(**fields):
    result = {"outcome": "lost", "score": 0, "time_ms": 0, "result_version": 0}
    result |= {"played": True, "finished_at": timezone.now()}
    Game.objects.bulk_create(
        Game(kind="random", seed=str(number), **result, **fields) for number in range(1000)
    )


def test_a_guest_does_not_pay_for_the_games_of_other_guests(client):
    before = steps_of_a_visit(client)
    add_results(guest="another")
    assert steps_of_a_visit(client) < 2 * before


def test_an_account_does_not_pay_for_its_long_history(client):
    client.force_login(player := Player.objects.create_user("ada"))
    before = steps_of_a_visit(client)
    add_results(player=player)
    assert steps_of_a_visit(client) < 2 * before
