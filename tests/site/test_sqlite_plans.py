"""Pages cost the same however many games there are, counted in steps of SQLite's machine.

SQLite plans without statistics, so it can prefer an index that PostgreSQL never would.
"""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.models import Game, Player
from tests.plays import WON
from tests.support.games import account, play, review_all
from tests.support.reading import client_of

pytestmark = pytest.mark.django_db

LEADERBOARDS = [f"/leaderboard/?{query}" for query in ("", "period=week", "by=skill")]


def steps_of_a_visit(client, *further):
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 10)
    try:
        game = client.post("/games/", {"kind": "random"}).url
        resign = {"type": "resign", "version": 0}
        client.post(f"/api/v1{game}actions", resign, "application/json")
        for page in (game, "/", "/rules/", *LEADERBOARDS, "/deals/42/", *further):
            assert client.get(page.format(game=game)).status_code == 200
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


def test_a_profile_and_a_result_card_do_not_pay_for_the_games_of_others(client):
    client.force_login(Player.objects.create_user("ada"))
    pages = "/players/ada/", "/api/v1{game}changes"
    before = steps_of_a_visit(client, *pages)
    add_results(player=Player.objects.create_user("bob"))
    assert steps_of_a_visit(client, *pages) < 2 * before


def test_no_query_of_a_profile_or_a_result_card_reads_a_whole_table():
    play(ada := account(), WON)
    game, client = play(ada, WON), client_of(ada)
    review_all()
    with CaptureQueriesContext(connection) as queries:
        for page in ("/players/ada/", f"/api/v1/games/{game.id}/changes"):
            assert client.get(page).status_code == 200
    for sql in [query["sql"] for query in queries if query["sql"].startswith("SELECT")]:
        plan = str(connection.connection.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
        aliases = {alias: table for table, alias in re.findall(r'"(game_\w+)" ([A-Z]\d)', sql)}
        scanned = {aliases.get(name, name) for name in re.findall(r"SCAN (\w+)", plan)}
        # These have one row a day, and one for each of the host's texts.
        assert scanned <= {"game_daily", "game_text"}, sql
