from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from game.core.days import end_of, today
from game.core.viewers import STRANGER, Viewer
from game.daily.selectors import day_for
from game.engine import Place, Rules, seal
from game.engine.players import is_contest_deal
from game.leaderboards.selectors import day_leaderboard
from game.models import Daily, Game
from game.models.ids import new_sealed_seed
from game.play.deadlines import settle_due
from game.play.starting import start_game
from game.play.visibility import state_for
from game.refusals import Code, Refusal
from tests.support.games import account, send, settle, start
from tests.support.groups import stock_fair_seeds

DAY = date(2026, 3, 10)


@pytest.fixture
def at(db, monkeypatch):
    """Sets the server's clock, in UTC. Seeds come at once, without the search for a fair one."""
    monkeypatch.setattr("game.daily.mode.take_contest_seed", new_sealed_seed)

    def set_clock(moment):
        now = datetime.fromisoformat(moment).replace(tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: now)

    set_clock("2026-03-10 12:00")
    return set_clock


def daily(viewer, *, moves=0):
    game = start(viewer, kind="daily")
    for _ in range(moves):
        send(viewer, game, game.position.legal_moves[0])
    return game


def test_a_new_day_has_a_sealed_contest_deal_with_lives(db):
    stock_fair_seeds()
    ada = account()
    game = daily(ada)
    state = state_for(game, ada)
    assert is_contest_deal(game.seed)
    assert (state.rules, state.lives) == ("lives", 3)
    assert (state.seed, state.seal, state.day) == (None, seal(game.seed), today())


def test_a_warm_up_has_lives_and_a_contest_deal_even_if_yesterday_was_classic(db):
    stock_fair_seeds()
    closed = {"seed": "yesterday", "closes_at": timezone.now(), "shown": True}
    Daily.objects.create(day=today() - timedelta(days=1), rules="classic", **closed)
    game = start(Viewer(guest="someone"), kind="warmup")
    assert (game.rules, is_contest_deal(game.seed)) == ("lives", True)


@pytest.mark.parametrize("stored", [None, Rules.LIVES, Rules.CLASSIC])
def test_a_game_gets_its_days_rules_and_others_are_refused_by_naming_those(at, stored):
    if stored:
        Daily.objects.create(day=DAY, seed="stored", closes_at=end_of(DAY), rules=stored)
    ada, days = account(), stored or Rules.LIVES
    for other in set(Rules) - {days}:
        with pytest.raises(Refusal, match=f"Expected: {days}\\.$"):
            start(ada, kind="daily", rules=other)
    assert not Game.objects.exists()
    assert daily(ada).rules == start(account("bob"), kind="daily", rules=days).rules == days


def test_an_account_has_one_try_whatever_became_of_it(at):
    ada = account()
    game, is_new = start_game(viewer=ada, kind="daily", seed=None)
    send(ada, game, "resign")
    assert is_new
    assert start_game(viewer=ada, kind="daily", seed=None) == (game, False)
    assert state_for(game, ada).seed is None


def test_a_guest_is_sent_to_sign_up(at):
    with pytest.raises(Refusal, match="sign up") as refused:
        daily(Viewer(guest="someone"))
    assert refused.value.code is Code.FORBIDDEN


def test_all_get_one_deal_a_day_and_another_the_next(at):
    ada, bob = account(), account("bob")
    first = daily(ada).seed
    at("2026-03-10 23:59:59")
    assert daily(bob).seed == first
    at("2026-03-11 00:00")
    assert daily(bob).seed != first


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("names", "games"), [(["ada", "bob"], 2), (["ada"], 1)])
def test_two_first_requests_at_once_get_the_same_deal(monkeypatch, names, games):
    both_found_none = Barrier(2, timeout=20)

    def seed_for_each():
        both_found_none.wait()
        return new_sealed_seed()

    def visit(viewer):
        try:
            return daily(viewer)
        finally:
            connection.close()

    monkeypatch.setattr("game.daily.mode.take_contest_seed", seed_for_each)
    viewers = [account(name) for name in names]
    with ThreadPoolExecutor() as threads:
        one, other = threads.map(visit, [viewers[0], viewers[-1]])
    assert one.seed == other.seed == Daily.objects.get().seed
    assert Game.objects.count() == games


def test_a_game_that_spans_midnight_counts_for_its_own_day(at):
    ada, bob = account(), account("bob")
    at("2026-03-10 23:58")
    game = daily(ada, moves=1)
    at("2026-03-11 00:03")
    settle()
    send(bob, daily(bob), "resign")
    send(ada, game, game.position.legal_moves[0], "resign")
    assert [(row.game, row.time_ms) for row in day_leaderboard(ada, DAY).rows] == [
        (game.id, 300_000)
    ]
    assert day_leaderboard(ada, today()).me is None
    with pytest.raises(Refusal, match="Finish this daily deal"):
        state_for(game, bob)
    assert daily(ada).daily_id == today()


def test_an_hour_after_its_end_a_day_is_resigned_and_shown(at):
    ada = account()
    game = daily(ada, moves=1)
    at("2026-03-11 00:59:59")
    settle()
    assert day_for(ada, DAY).seed is None
    at("2026-03-11 01:00")
    settle()
    game.refresh_from_db()
    state = state_for(game, STRANGER)
    assert (state.result.outcome, state.version, game.revision) == ("resigned", 2, 3)
    assert state.seed == day_for(STRANGER, DAY).seed == game.seed
    assert [(row.game, row.sealed) for row in day_leaderboard(ada, DAY).rows] == [(game.id, True)]


def test_the_seed_waits_for_the_last_unfinished_game(at):
    for name in ("ada", "bob"):
        daily(account(name))
    at("2026-03-14 09:00")
    settle_due()
    assert not Daily.objects.get().shown
    settle()
    assert Daily.objects.get().shown


def test_no_move_is_taken_after_closing_time_even_before_the_timer_comes(at):
    ada = account()
    game = daily(ada)
    at("2026-03-11 01:00")
    with pytest.raises(Refusal):
        send(ada, game, Place(*game.position.legal_moves[0].cells))
    assert Game.objects.get().outcome == "resigned"


def test_a_shown_deal_is_not_dealt_again_when_the_clock_is_put_back(at):
    daily(account())
    at("2026-03-11 01:00")
    settle()
    at("2026-03-10 23:00")
    with pytest.raises(Refusal, match="closed"):
        daily(account("bob"))


def test_practising_a_past_day_leaves_its_leaderboard_alone(at):
    ada, bob = account(), account("bob")
    seed = daily(ada, moves=1).seed
    at("2026-03-11 01:00")
    settle()
    for viewer in (ada, bob):
        send(viewer, start(viewer, seed), "resign")
    assert [row.player for row in day_leaderboard(bob, DAY).rows] == ["ada"]


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/Berlin", "2026-03-29", 23),
        ("Europe/Berlin", "2026-10-25", 25),
        ("America/Santiago", "2026-09-06", 23),  # It has no midnight.
        ("America/Havana", "2026-11-01", 25),  # It has two.
        ("Pacific/Auckland", "2026-01-01", 24),
    ],
)
def test_days_follow_the_sites_zone_when_its_clocks_change(at, settings, zone, day, hours):
    settings.TIME_ZONE = zone
    ada, day = account(), date.fromisoformat(day)
    begins = end_of(day - timedelta(days=1))
    at((begins - timedelta(seconds=1)).isoformat())
    assert daily(ada).closes_at == begins + timedelta(hours=1)
    at(begins.isoformat())
    assert daily(ada).daily_id == day
    assert day_for(ada, day).ends_in_ms == hours * 3_600_000


def test_a_streak_counts_days_with_a_move_and_lasts_through_the_next_day(at):
    ada = account()

    def streaks(day):
        at(f"2026-03-{day:02} 12:00")
        found = day_for(ada, today())
        return found.streak, found.best_streak

    assert streaks(1) == (0, 0)
    for day, moves in [(1, 1), (2, 1), (3, 1), (4, 0), (5, 1), (6, 1)]:
        streaks(day)
        daily(ada, moves=moves)
    assert [streaks(day) for day in (6, 7, 8)] == [(2, 3), (2, 3), (0, 3)]
