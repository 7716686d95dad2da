from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.core.viewers import STRANGER, Viewer
from game.leaderboards import services as leaderboards
from game.leaderboards.schemas import Choice
from game.leaderboards.selectors import (
    deal_leaderboard,
    leaderboard,
    periods_of,
    rank_of,
)
from game.models import Game, Player, Standing
from game.moderation.services import set_barred
from game.web.queries import Paging

pytestmark = pytest.mark.django_db

_seeds = count()


def result(name, score, seconds=60, *, kind="random", seed=None, ago=0, bot=False):
    player = Player.objects.filter(name=name).first() or Player.objects.create_user(name)
    game = Game.objects.create(
        kind=kind,
        seed=seed or str(next(_seeds)),
        shown=True,
        player=player,
        played=True,
        ranked=True,
        bot=bot,
        outcome="won" if score == 52 else "lost",
        score=score,
        time_ms=seconds * 1000,
        finished_at=timezone.now() - timedelta(days=ago),
        result_version=0,
    )
    leaderboards.add_result(game=game)
    return game


def ranks(leaderboard):
    return [(row.rank, row.player) for row in leaderboard.rows]


def test_a_win_ranks_first_then_the_higher_score_however_fast_or_often_one_loses():
    for seed in ["x", *[None] * 9]:
        result("winner", 52, 900, seed=seed)
        result("slow", 40, 600, seed=seed)
        result("fast", 3, 1, seed=seed)
    for _ in range(20):
        result("fast", 3, 1)
    order = [(1, "winner"), (2, "slow"), (3, "fast")]
    assert ranks(deal_leaderboard(STRANGER, "x")) == order
    for period in ("day", "week", "all"):
        assert ranks(leaderboard(STRANGER, Choice(by="wins", period=period))) == order
        assert ranks(leaderboard(STRANGER, Choice(by="average", period=period))) == order
        assert ranks(leaderboard(STRANGER, Choice(by="fastest", period=period))) == order[:1]


def test_a_row_adds_up_its_players_results():
    for score, seconds in ((52, 90), (52, 70), (10, 5)):
        result("ada", score, seconds)
    [row] = leaderboard(STRANGER, Choice()).rows
    assert (row.games, row.wins, row.average, row.fastest_ms) == (3, 2, 38.0, 70_000)


def test_the_average_needs_ten_games():
    for _ in range(9):
        result("ada", 30)
    assert ranks(leaderboard(STRANGER, Choice(by="average"))) == []
    result("ada", 30)
    assert ranks(leaderboard(STRANGER, Choice(by="average"))) == [(1, "ada")]


def test_equal_scores_rank_by_time_and_ties_share_a_rank():
    games = [
        result(name, 20, seconds, seed="x", kind="seed")
        for name, seconds in (("dan", 9), ("bob", 5), ("cat", 5), ("ada", 4))
    ]
    assert ranks(deal_leaderboard(STRANGER, "x")) == [
        (1, "ada"),
        (2, "bob"),
        (2, "cat"),
        (4, "dan"),
    ]
    assert [rank_of(game) for game in games] == [4, 2, 2, 1]


def test_a_tie_keeps_its_rank_across_pages_and_the_own_row_is_always_there():
    for index in range(55):
        last = result(f"p{index}", 30 if index < 48 else 20 if index < 53 else 10, seed="x")
    me = Viewer(last.player_id)
    for first, second in (
        (deal_leaderboard(me, "x"), deal_leaderboard(me, "x", Paging(page=2))),
        (leaderboard(me, Choice()), leaderboard(me, Choice(page=2))),
    ):
        assert [row.rank for row in first.rows] == [1] * 48 + [49] * 2
        assert [row.rank for row in second.rows] == [49] * 3 + [54] * 2
        assert (first.me.rank, first.me.player, first.more, second.more) == (54, "p54", True, False)
    assert deal_leaderboard(me, "x", Paging(page=3)).rows == []


def test_a_leaderboard_takes_the_same_queries_however_many_rows_it_has():
    me, counts = Viewer(result("ada", 1, seed="x").player_id), []
    for batch in range(2):
        with CaptureQueriesContext(connection) as queries:
            leaderboard(me, Choice())
            deal_leaderboard(me, "x")
        counts.append(len(queries))
        for index in range(10):
            result(f"p{batch}-{index}", index, seed="x")
    assert counts[0] == counts[1]


def test_each_kind_has_its_leaderboard_and_a_deals_row_says_whether_it_was_sealed():
    result("ada", 30, seed="x")
    result("bob", 52, seed="x", kind="seed")
    assert ranks(leaderboard(STRANGER, Choice())) == [(1, "ada")]
    assert ranks(leaderboard(STRANGER, Choice(kind="seed"))) == [(1, "bob")]
    assert [row.sealed for row in deal_leaderboard(STRANGER, "x").rows] == [False, True]


def test_a_period_leaves_out_older_results():
    result("old", 52, ago=8)
    result("new", 10)
    assert ranks(leaderboard(STRANGER, Choice())) == [(1, "old"), (2, "new")]
    for period in ("day", "week"):
        assert ranks(leaderboard(STRANGER, Choice(period=period))) == [(1, "new")]


def test_periods_are_the_sites_day_and_its_iso_week(settings):
    sunday_night = datetime(2027, 1, 3, 23, 30, tzinfo=UTC)
    assert periods_of(sunday_night) == {"all": "all", "week": "2026-W53", "day": "2027-01-03"}
    settings.TIME_ZONE = "Europe/Berlin"
    assert periods_of(sunday_night) == {"all": "all", "week": "2027-W01", "day": "2027-01-04"}


def test_bots_games_count_only_when_asked_for():
    result("ada", 10)
    result("ada", 52, seed="x", bot=True)
    assert [(row.games, row.wins) for row in leaderboard(STRANGER, Choice()).rows] == [(1, 0)]
    assert [(row.games, row.wins) for row in leaderboard(STRANGER, Choice(bots=True)).rows] == [
        (2, 1)
    ]
    assert ranks(deal_leaderboard(STRANGER, "x")) == []
    assert ranks(deal_leaderboard(STRANGER, "x", Paging(bots=True))) == [(1, "ada")]


def test_a_barred_account_leaves_every_leaderboard_and_comes_back_whole():
    def standings():
        return sorted(row[1:] for row in Standing.objects.values_list())

    result("cheat", 20, ago=3, bot=True)
    player, before = result("cheat", 52, seed="x").player, standings()
    set_barred(player=player, barred=True)
    assert leaderboard(STRANGER, Choice()).rows == deal_leaderboard(STRANGER, "x").rows == []
    set_barred(player=player, barred=False)
    assert standings() == before


def test_a_barred_accounts_new_results_wait_until_it_is_back():
    player = Player.objects.create_user("cheat", barred=True)
    assert rank_of(result("cheat", 52)) is None
    set_barred(player=player, barred=False)
    assert ranks(leaderboard(STRANGER, Choice())) == [(1, "cheat")]
