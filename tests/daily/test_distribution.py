from dataclasses import replace

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from game.daily.endings import ENDINGS
from game.daily.schemas import Distribution, Group, Place
from game.engine import Rules
from game.leaderboards.services import recount_results
from game.models import Player
from tests.daily.days import SEED, classic_day, line, played
from tests.plays import WON, careless_loss, first_blocked
from tests.support.games import account, send, settle, start
from tests.support.groups import LocalVisitor, club_of
from tests.support.reading import client_of, text_of

pytestmark = pytest.mark.usefixtures("march")


def distribution(client, **query):
    return client.get("/api/v1/daily", query).json()["distribution"]


def groups(found):
    return {group["ending"]: group["players"] for group in found["groups"]}


def test_everyone_is_counted_by_how_their_game_ended_and_learns_their_place():
    out, with_one_lost = line(None), line(2)[: first_blocked(SEED, line(2)) + 2]
    games = {
        "flawless": line(3),
        "one": line(2),
        "other": line(2),
        "three": line(0),
        "out": out,
        # She has no life left either, but the rules have not ended her game.
        "resigned": [*out[:-1], "resign"],
        "helped": [*with_one_lost, "undo"],
        "playing": line(3)[:5],
    }
    viewers = {name: account(name) for name in games}
    for name, steps in games.items():
        played(viewers[name], *steps)
    own = client_of(viewers["one"])
    found = distribution(own)
    assert list(groups(found).items()) == [
        ("flawless", 1),
        ("one_life", 2),
        ("two_lives", 0),
        ("three_lives", 1),
        ("out", 1),
        ("stopped", 2),
    ]
    assert found["me"] == {"ending": "one_life", "rank": 2, "ahead_of": 4}
    rows = own.get("/api/v1/daily/leaderboard").json()["rows"]
    assert found["players"] == len(rows) == 7
    for row in rows:
        assert distribution(client_of(viewers[row["player"]]))["me"]["rank"] == row["rank"]

    chart = (
        "How the day went Flawless 1 Won, 1 life lost You 2 Won, 2 lives lost 0 "
        "Won, 3 lives lost 1 Out 1 Stopped early 2 7 results are on the leaderboard."
    )
    page = text_of(own.get("/daily/"))
    assert chart in page
    assert "Rank 2 of 7" in page


def test_it_is_hidden_from_those_without_a_result_until_the_day_is_closed(client, march):
    played(account(), *line(2))
    played(bob := account("bob"))
    for visitor in (client, client_of(bob)):
        assert distribution(visitor) is None
        assert "How the day went" not in text_of(visitor.get("/daily/"))
    march(12)
    settle()
    found = distribution(client, day="2026-03-10")
    assert (found["players"], found["me"]) == (2, None)
    assert "2 results are on the leaderboard." in text_of(client.get("/daily/?day=2026-03-10"))
    assert distribution(client, day="2026-03-11") is None


def test_it_leaves_out_whom_the_leaderboard_leaves_out():
    ada, bob = LocalVisitor(account()), LocalVisitor(account("bob"))
    club = club_of(ada, bob)
    bot, barred = replace(account("bot"), by_token=True), account("barred")
    for viewer in (ada.viewer, bob.viewer, account("cy"), bot, barred):
        played(viewer, "resign")
    Player.objects.filter(pk=barred.player_id).update(barred=True)
    recount_results(player=Player.objects.get(pk=barred.player_id))

    for query, players in [({}, 3), ({"bots": 1}, 4), ({"club": club["id"]}, 2)]:
        rows = ada.get("daily/leaderboard", **query).json()["rows"]
        assert distribution(ada.http, **query)["players"] == len(rows) == players
        assert f"Rank 1 of {players} " in text_of(ada.http.get("/daily/", query))
    assert distribution(client_of(barred))["me"] is None
    assert distribution(client_of(bot))["me"] is None
    assert distribution(client_of(bot), bots=1)["me"]["rank"] == 1
    assert client_of(bot).get("/api/v1/daily", {"club": club["id"]}).status_code == 403


def test_a_classic_day_has_wins_and_losses():
    classic_day(10)
    played(ada := account(), *WON["steps"])
    game = start(bob := account("bob"), kind="daily")
    send(bob, game, *careless_loss(game.position))
    assert groups(distribution(client_of(ada))) == {"won": 1, "lost": 1, "stopped": 0}
    assert "Won You 1 Lost 1 2 results" in text_of(client_of(ada).get("/daily/"))


def test_the_only_player_is_not_compared_with_anyone(march):
    played(ada := account(), *line(3))
    assert "Out 0 Yours is the first result of the day." in text_of(client_of(ada).get("/daily/"))
    march(12)
    settle()
    assert "Yours is the only result." in text_of(client_of(ada).get("/daily/?day=2026-03-10"))


@pytest.mark.parametrize(
    ("rank", "ahead_of", "ending"),
    [
        (1, 9999, "You are ahead of 100% of the others."),
        (2, 9998, "You are ahead of 99% of the others."),
        (10_000, 0, "10,000 results are on the leaderboard."),
    ],
)
def test_among_ten_thousand_one_player_still_has_a_bar_and_a_true_share(rank, ahead_of, ending):
    counts = zip(ENDINGS[Rules.LIVES], [9999, 1, 0, 0, 0, 0], strict=True)
    crowd = Distribution(
        players=10_000,
        groups=[Group(ending=name, players=players) for name, players in counts],
        me=Place(ending="flawless", rank=rank, ahead_of=ahead_of),
    )
    chart = Template("{% load daily %}{% distribution_chart it None %}")
    markup = chart.render(Context({"it": crowd}))
    assert text_of(markup).endswith(ending)
    assert [markup.count(f'width="{length}%"') for length in (100, 1, 0)] == [1, 1, 3]


def test_the_page_takes_as_many_queries_for_many_players_and_days_as_for_one(march):
    played(ada := account(), "resign")

    def queries():
        own = client_of(ada)
        own.get("/daily/")
        with CaptureQueriesContext(connection) as made:
            own.get("/daily/")
        return len(made)

    before = queries()
    for day in range(11, 15):
        march(day)
        played(ada, "resign")
    for number in range(8):
        played(account(f"player{number}"), "resign")
    assert queries() == before
