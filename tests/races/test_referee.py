from datetime import timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from game.core.viewers import STRANGER, Viewer
from game.engine import Rules
from game.leaderboards import services as leaderboards
from game.models import Entry, Game, Player, Racer, Rating
from game.moderation.services import set_barred
from game.play.deadlines import settle_due
from game.races.entering import leave_race
from game.races.mode import RaceGame
from game.races.ratings import rating_leaderboard
from game.races.selectors import race_state
from game.refusals import Refusal
from game.web.queries import Paging
from tests.plays import WON
from tests.support.games import account, give_up_after_a_move, send
from tests.support.races import pass_time, running

pytestmark = pytest.mark.usefixtures("known_deal")

STEPS = WON["steps"]
FIRST_REMOVAL = next(index for index, step in enumerate(STEPS) if step["type"] == "remove")


def seen_of(race, viewer=STRANGER):
    return [
        (racer.state.version, racer.state.ahead) for racer in race_state(race.id, viewer).racers
    ]


def places(race):
    return [racer.place for racer in race_state(race.id).racers]


def test_boards_stop_at_the_slowest_racer_without_a_result(ada, bob, cy):
    race, a, b, c = running(ada, bob, cy)
    send(ada, a, *STEPS[:9])
    send(bob, b, *STEPS[:5])
    assert seen_of(race) == [(0, 9), (0, 5), (0, 0)]
    send(cy, c, *STEPS[:2])
    assert seen_of(race, bob) == [(2, 7), (5, 0), (2, 0)]
    send(cy, c, "resign")
    assert seen_of(race, cy) == [(5, 4), (5, 0), (3, 0)]


def test_a_result_past_the_horizon_shows_only_at_the_end(ada, bob):
    race, a, b = running(ada, bob)
    assert send(ada, a, *STEPS).seed is None
    state = race_state(race.id, bob)
    winner = state.racers[0]
    assert (state.seed, winner.score, winner.state.result, winner.place) == (None, 0, None, None)
    assert not Entry.objects.exists()
    send(bob, b, "resign")
    state = race_state(race.id, bob)
    assert (state.status, state.seed) == ("finished", WON["seed"])
    assert [(racer.score, racer.place) for racer in state.racers] == [(52, 1), (0, 2)]
    assert Entry.objects.count() == 2
    player = Player.objects.get(name="ada")
    assert player.standings.count() == len(leaderboards.expected_rows(player=player)[1]) == 6


@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.LIVES])
def test_of_equal_wins_the_shorter_time_is_first(ada, bob, rules):
    race, a, b = running(ada, bob, rules=rules)
    send(bob, b, *STEPS)
    pass_time(race.id, seconds=1)
    send(ada, a, *STEPS)
    assert places(race) == [2, 1]


@pytest.mark.parametrize("help_", ["undo", "hint"])
def test_help_writes_the_result_and_playing_on_changes_no_place(help_, ada, bob):
    race, a, b = running(ada, bob)
    send(ada, a, STEPS[0], help_, *STEPS[help_ == "hint" :])
    assert (a.phase, a.outcome, race_state(race.id).status) == ("won", "assisted", "running")
    send(bob, b, *STEPS[:20], "resign")
    assert places(race) == [2, 1]
    assert race_state(race.id).racers[0].score == 0


def test_playing_on_after_the_end_changes_nothing(ada, bob):
    race, a, b = running(ada, bob)
    send(ada, a, STEPS[0], "undo")
    send(bob, b, "resign")
    ratings = list(Rating.objects.values())
    assert send(ada, a, *STEPS).seed == race.seed
    assert (list(Rating.objects.values()), Entry.objects.count()) == (ratings, 2)


def test_a_minute_without_a_move_resigns_at_the_score_reached(ada, bob):
    race, a, b = running(ada, bob)
    score = send(ada, a, *STEPS[:20]).score
    pass_time(race.id, seconds=40)
    send(bob, b, STEPS[0])
    pass_time(race.id, seconds=20)
    settle_due()
    a.refresh_from_db()
    b.refresh_from_db()
    assert (a.outcome, a.score, b.outcome) == ("resigned", score, "")


def test_only_a_move_starts_the_minute_again(ada, bob):
    _, a, _ = running(ada, bob)
    send(ada, a, *STEPS[: FIRST_REMOVAL + 1])
    deadline = a.deadline
    assert send(ada, a, "undo").result is None
    with pytest.raises(Refusal):
        send(ada, a, STEPS[0])
    a.refresh_from_db()
    assert a.deadline == deadline
    send(ada, a, STEPS[FIRST_REMOVAL])
    assert a.deadline > deadline


@pytest.mark.parametrize("give_up", [False, True])
def test_a_race_without_a_move_places_and_rates_nobody(ada, bob, give_up, client):
    race, a, b = running(ada, bob)
    if give_up:
        send(ada, a, "resign"), send(bob, b, "resign")
    pass_time(race.id, minutes=1)
    settle_due()
    assert [(r.place, r.rating_after) for r in race_state(race.id).racers] == [(None, None)] * 2
    page = client.get(f"/races/{race.id}/").text
    assert ("Nobody made a move" in page, "medal" in page) == (True, False)


@pytest.mark.parametrize("at_once", ["resign", "hint"])
def test_ending_without_a_move_is_behind_a_slower_score_of_0(ada, bob, at_once):
    race, a, b = running(ada, bob)
    send(ada, a, at_once)
    pass_time(race.id, seconds=5)
    assert send(bob, b, STEPS[0], "resign").result.score == 0
    assert places(race) == [2, 1]


def test_a_race_ends_after_ten_minutes_and_takes_no_later_move(ada, bob):
    race, a, b = running(ada, bob)
    for step in STEPS[:11]:
        pass_time(race.id, seconds=50)
        send(ada, a, step)
        send(bob, b, step)
    pass_time(race.id, seconds=50)
    with pytest.raises(Refusal, match="moved on"):
        send(ada, a, STEPS[11])
    settle_due()
    results = [racer.state.result for racer in race_state(race.id).racers]
    assert [(result.outcome, result.time_ms) for result in results] == [("resigned", 600_000)] * 2


def test_whoever_leaves_is_placed_by_the_score_reached(ada, bob):
    race, a, b = running(ada, bob)
    send(ada, a, *STEPS[:30])
    leave_race(viewer=ada, race_id=race.id)
    leave_race(viewer=ada, race_id=race.id)
    send(bob, b, *STEPS[:20], "resign")
    assert places(race) == [1, 2]


def test_the_timer_makes_up_for_a_process_that_died_after_a_move(ada, bob, monkeypatch):
    race, a, b = running(ada, bob)
    monkeypatch.setattr(RaceGame, "after_action", lambda self, game: None)
    send(ada, a, *STEPS[:5], "resign")
    send(bob, b, *STEPS[:3])
    settle_due()
    assert seen_of(race) == [(3, 2), (3, 0)]
    send(bob, b, "resign")
    settle_due()
    settle_due()
    assert race_state(race.id).status == "finished"
    assert list(Rating.objects.values_list("races", flat=True)) == [1, 1]


def race_in_order(*viewers):
    race, *games = running(*viewers, rules=Rules.CLASSIC)
    for viewer, game in zip(viewers, games, strict=True):
        give_up_after_a_move(viewer, game)
        pass_time(race.id, seconds=1)
    return [(racer.rating, racer.rating_after) for racer in race_state(race.id).racers]


def test_ratings_follow_the_places_and_an_upset_moves_them_most(ada, bob):
    # Between newcomers: sigma² / c / 2, with c² = 2 (sigma² + beta²) and all of them about 250.
    assert race_in_order(ada, bob) == [(1500, 1563), (1500, 1437)]
    (before, after), _ = race_in_order(bob, ada)
    assert (before, after - before > 63) == (1437, True)
    assert Player.objects.get(name="bob").rating == after
    assert Racer.objects.filter(rating_after__isnull=False).count() == 4


def test_the_rating_leaderboard_leaves_out_bots_and_barred_accounts(ada, bob, cy):
    def leaderboard(**options):
        return [(row.rank, row.player) for row in rating_leaderboard(ada, Paging(**options)).rows]

    race_in_order(Viewer(cy.player_id, by_token=True), ada, bob)
    assert Game.objects.get(player=cy.player_id).bot
    assert leaderboard() == [(1, "ada"), (2, "bob")]
    assert leaderboard(bots=True) == [(1, "cy"), (2, "ada"), (3, "bob")]
    set_barred(player=Player.objects.get(name="ada"), barred=True)
    assert (leaderboard(), rating_leaderboard(ada).me) == ([(1, "bob")], None)
    assert rating_leaderboard(bob).me.provisional


def test_two_who_tie_for_first_of_eight_gain_the_same_and_more_than_the_third(monkeypatch):
    viewers = [account(f"racer{number}") for number in range(8)]
    race, *games = running(*viewers, rules=Rules.CLASSIC)
    now = race.starts_at
    for number, (viewer, game) in enumerate(zip(viewers, games, strict=True)):
        monkeypatch.setattr(timezone, "now", lambda n=number: now + timedelta(seconds=max(1, n)))
        give_up_after_a_move(viewer, game)
    racers = race_state(race.id).racers
    assert [racer.place for racer in racers] == [1, 1, 3, 4, 5, 6, 7, 8]
    ratings = [racer.rating_after for racer in racers]
    assert ratings[0] == ratings[1]
    assert all(higher > lower for higher, lower in pairwise(ratings[1:]))


def test_a_racer_who_never_came_is_placed_but_not_rated(ada, bob, cy):
    race, *games = running(ada, bob, cy)
    send(ada, games[0], *WON["steps"][:5], "resign")
    send(bob, games[1], "resign")
    pass_time(race.id, minutes=1)
    settle_due()
    results = [(racer.place, racer.rating_after) for racer in race_state(race.id).racers]
    assert results == [(1, 1563), (2, 1437), (2, None)]
