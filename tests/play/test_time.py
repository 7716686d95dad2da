"""A clock that is set back, and a site that is down."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from game.core.hooks import faults
from game.daily.selectors import streaks
from game.engine import Rules
from game.models import Daily, Entry, Game, LostDay, Player, Race
from game.models.ids import new_sealed_seed
from game.play.deadlines import settle_due
from game.play.downtime import beat
from game.play.visibility import player_state, replay_for
from game.races.selectors import race_state
from tests.plays import WON
from tests.support.games import account, give_up_after_a_move, send, start
from tests.support.races import running, waiting


class Clock:
    now = datetime(2026, 3, 10, 12, tzinfo=UTC)

    def jump(self, **duration):
        self.now += timedelta(**duration)

    def outage(self, **duration):
        beat()
        self.jump(**duration)
        beat()
        settle_due()

    def run(self, seconds):
        for _ in range(seconds):
            self.outage(seconds=1)


@pytest.fixture
def clock(transactional_db, monkeypatch):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    for model, field in [(Game, "created_at"), (Race, "joined_at")]:
        monkeypatch.setattr(model._meta.get_field(field), "_get_default", timezone.now)
    monkeypatch.setattr("game.play.seeds.take_fair_seed", lambda *stock: new_sealed_seed())
    return clock


def move(viewer, game):
    game.refresh_from_db()
    return send(viewer, game, game.position.legal_moves[0])


def test_a_clock_that_is_set_back_costs_a_game_only_the_pause_before_one_move(clock):
    game = start(ada := account(), WON["seed"])
    for number, step in enumerate(WON["steps"]):
        clock.jump(seconds=-3600 if number == 10 else 1)
        if number == 10:
            assert player_state(game).elapsed_ms == 9000
        send(ada, game, step)
    times = [state.elapsed_ms for state in replay_for(game, ada)]
    assert times == sorted(times)
    assert game.time_ms == (len(WON["steps"]) - 2) * 1000
    assert list(faults()) == []


def test_a_long_outage_voids_a_race_which_is_played_on(clock):
    ada, bob = account("ada"), account("bob")
    race, *games = running(ada, bob)
    move(ada, games[0])
    move(bob, games[1])
    clock.outage(seconds=90)
    state = race_state(race.id)
    assert (state.status, state.void, state.rated) == ("running", True, False)
    assert state.ends_at == race.ends_at + timedelta(seconds=90)
    clock.run(59)
    assert move(ada, games[0]).result is None
    clock.run(61)
    assert race_state(race.id).status == "finished"
    assert {*Player.objects.values_list("rating", flat=True), Entry.objects.count()} == {None, 0}
    assert list(faults()) == []


def test_a_short_outage_gives_its_time_back_even_to_a_move_that_beats_the_timer(clock):
    ada, bob = account("ada"), account("bob")
    race, *games = running(ada, bob)
    move(bob, games[1])
    clock.run(55)
    clock.jump(seconds=12)
    assert move(ada, games[0]).result is None
    clock.run(61)
    assert [racer.rating_after is not None for racer in race_state(race.id).racers] == [True] * 2


@pytest.mark.parametrize(("slower_by", "places"), [(0, [1, 1]), (2, [1, 2])])
def test_a_short_outage_decides_no_tie(clock, slower_by, places):
    ada, bob = account("ada"), account("bob")
    race, hers, his = running(ada, bob, rules=Rules.CLASSIC)
    give_up_after_a_move(ada, hers)
    clock.outage(seconds=9)
    clock.run(slower_by)
    his.refresh_from_db()
    give_up_after_a_move(bob, his)
    assert [racer.place for racer in race_state(race.id).racers] == places


def test_games_waiting_rooms_and_the_daily_deal_outlast_an_outage_of_days(clock):
    ada = account()
    games, race = [start(ada), start(ada, kind="daily")], waiting(ada)
    clock.outage(days=3)
    assert [move(ada, game).result for game in games] == [None, None]
    assert (race_state(race.id).status, Daily.objects.get().shown) == ("waiting", False)
    assert Daily.objects.get().closes_at == clock.now + timedelta(hours=1)


@pytest.mark.parametrize(
    ("began", "minutes", "lost"),
    [("12:00", 59, []), ("12:00", 60, [10]), ("23:55", 10, [10]), ("23:00", 26 * 60, [10, 11, 12])],
)
def test_which_days_an_outage_excuses(clock, began, minutes, lost):
    clock.now = datetime.fromisoformat(f"2026-03-10 {began}Z")
    clock.outage(minutes=minutes)
    assert [each.day for each in LostDay.objects.order_by("day")] == [
        date(2026, 3, d) for d in lost
    ]


def test_a_streak_bridges_lost_days_and_no_others(clock):
    move(ada := account(), start(ada, kind="daily"))
    clock.outage(days=3)
    assert streaks(ada) == (1, 1)
    move(ada, start(ada, kind="daily"))
    assert streaks(ada) == (2, 2)
    clock.jump(days=2)
    assert streaks(ada) == (0, 2)
