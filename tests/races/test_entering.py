from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.services import delete_account
from game.core.viewers import STRANGER, Viewer
from game.models import Game, Player, Race
from game.play.deadlines import settle_due
from game.races.entering import join_race, leave_race, make_race
from game.races.selectors import listed_races, race_state
from game.races.starting import begin_if_due, rematch, start_race
from game.refusals import Refusal
from tests.plays import WON
from tests.support.games import account, send
from tests.support.races import dealt, pass_time, running, waiting

pytestmark = pytest.mark.usefixtures("known_deal")


def refusal(service, viewer, race):
    with pytest.raises(Refusal) as raised:
        service(viewer=viewer, race_id=race.id)
    return raised.value.code


def names(race):
    return [racer.player for racer in race_state(race.id).racers]


def test_a_race_that_nobody_has_joined_is_handed_out_again(ada, bob):
    race = waiting(ada)
    assert make_race(viewer=ada) == (race, False)
    join_race(viewer=bob, race_id=race.id)
    assert make_race(viewer=ada)[1]


def test_joining_twice_takes_one_seat(ada, bob):
    assert names(waiting(ada, bob, bob, ada)) == ["ada", "bob"]


def test_a_ninth_racer_is_refused(ada):
    race = waiting(*[account(f"racer{number}") for number in range(8)])
    assert refusal(join_race, ada, race) == "illegal"


@pytest.mark.parametrize("service", [join_race, leave_race, start_race, rematch])
def test_guests_cannot_take_part(service, ada, bob):
    assert refusal(service, Viewer(guest="g"), waiting(ada, bob)) == "forbidden"


def test_any_racer_starts_but_only_with_a_rival(ada, bob, cy):
    race = waiting(ada)
    assert refusal(start_race, ada, race) == "illegal"
    join_race(viewer=bob, race_id=race.id)
    assert refusal(start_race, cy, race) == "forbidden"
    start_race(viewer=bob, race_id=race.id)
    assert race_state(race.id).status == "countdown"


def test_the_countdown_takes_three_seconds_deals_nothing_and_lets_nobody_in(ada, bob, cy):
    race, before = waiting(ada, bob), timezone.now()
    start_race(viewer=ada, race_id=race.id)
    state = race_state(race.id)
    assert before <= state.starts_at - timedelta(seconds=3) <= timezone.now()
    Race.objects.update(starts_at=(later := timezone.now() + timedelta(hours=1)))
    start_race(viewer=ada, race_id=race.id)
    begin_if_due(race_id=race.id)
    settle_due()
    assert (race_state(race.id).status, race_state(race.id).starts_at) == ("countdown", later)
    assert not Game.objects.exists()
    assert refusal(join_race, cy, race) == "illegal"


def test_all_get_one_deal_and_one_clock(ada, bob):
    race, *games = running(ada, bob)
    assert [(game.seed, game.started_at) for game in games] == [(race.seed, race.starts_at)] * 2
    assert refusal(start_race, ada, race) == "illegal"


def test_a_countdown_that_the_server_slept_through_begins_again(ada, bob):
    start_race(viewer=ada, race_id=(race := waiting(ada, bob)).id)
    pass_time(race.id, minutes=2)
    settle_due()
    state = race_state(race.id)
    assert (state.status, Game.objects.count()) == ("countdown", 0)
    assert state.starts_at > state.now - timedelta(minutes=1)


def test_the_next_racer_takes_over_from_a_maker_who_leaves_and_the_last_ends_it(ada, bob):
    race = waiting(ada, bob)
    assert leave_race(viewer=ada, race_id=race.id)
    assert race_state(race.id).maker == "bob"
    assert not leave_race(viewer=bob, race_id=race.id)
    assert refusal(join_race, ada, race) == "not_found"


def test_a_countdown_stops_when_only_one_is_left(ada, bob, cy):
    start_race(viewer=ada, race_id=(race := waiting(ada, bob, cy)).id)
    leave_race(viewer=cy, race_id=race.id)
    assert race_state(race.id).status == "countdown"
    leave_race(viewer=bob, race_id=race.id)
    assert (race_state(race.id).status, race_state(race.id).seal) == ("waiting", None)


def test_a_race_is_removed_half_an_hour_after_the_last_racer_joined(ada, bob):
    race = waiting(ada)
    pass_time(race.id, minutes=29)
    join_race(viewer=bob, race_id=race.id)
    pass_time(race.id, minutes=29)
    settle_due()
    assert Race.objects.exists()
    pass_time(race.id, minutes=1)
    settle_due()
    assert not Race.objects.exists()


def test_a_start_takes_its_racers_out_of_other_waiting_rooms(ada, bob, cy):
    forgotten = waiting(cy, ada)
    running(bob, ada)
    assert names(forgotten) == ["cy"]


def test_a_second_race_resigns_the_game_in_the_first(ada, bob, cy):
    first, old, rival = running(ada, bob)
    send(bob, rival, "resign")
    _, _, new = running(cy, ada)
    old.refresh_from_db()
    assert (old.outcome, new.outcome, race_state(first.id).status) == ("resigned", "", "finished")


def finished(*viewers):
    race, *games = running(*viewers)
    for viewer, game in zip(viewers, games, strict=True):
        send(viewer, game, "resign")
    return race


def test_all_who_ask_for_a_rematch_meet_in_one_race(ada, bob, cy):
    race = finished(ada, bob)
    again = rematch(viewer=bob, race_id=race.id)
    assert rematch(viewer=ada, race_id=race.id) == rematch(viewer=bob, race_id=race.id) == again
    assert (race_state(race.id).rematch, names(again)) == (again.id, ["bob", "ada"])
    assert listed_races(cy) == []
    assert refusal(rematch, cy, race) == "forbidden"
    start_race(viewer=bob, race_id=again.id)
    assert dealt(again)[0].seed != race.seed
    assert refusal(rematch, ada, again) == "illegal"


def test_whoever_is_late_for_the_rematch_watches_it_and_joins_the_next(ada, bob, cy):
    race = finished(ada, bob, cy)
    again = rematch(viewer=ada, race_id=race.id)
    rematch(viewer=bob, race_id=race.id)
    start_race(viewer=ada, race_id=again.id)
    assert rematch(viewer=cy, race_id=race.id) == again
    assert (names(again), race_state(race.id).rematch) == (["ada", "bob"], again.id)
    for viewer, game in zip((ada, bob), dealt(again), strict=True):
        send(viewer, game, "resign")
    third = rematch(viewer=cy, race_id=race.id)
    assert rematch(viewer=ada, race_id=again.id) == third
    assert names(third) == ["cy", "ada"]


def test_the_list_has_own_races_then_open_ones_then_running_ones(ada, bob, cy):
    under_way = running(ada, bob)[0]
    open_to_all = waiting(account("dee"))
    waiting(*[account(f"racer{number}") for number in range(8)])
    by_link = make_race(viewer=cy, listed=False)[0]
    assert [row.id for row in listed_races(STRANGER)] == [open_to_all.id, under_way.id]
    assert [row.id for row in listed_races(cy)] == [by_link.id, open_to_all.id, under_way.id]


def test_races_of_a_player_who_stays_out_of_the_lobby_are_not_listed(ada, bob):
    Player.objects.filter(name="bob").update(listed=False)
    running(ada, bob)
    waiting(bob)
    assert listed_races(STRANGER) == []


def test_a_deleted_account_gives_up_its_seat_and_its_say(ada, bob):
    race = waiting(ada, bob)
    delete_account(player=Player.objects.get(name="ada"))
    assert (race_state(race.id).maker, names(race)) == ("bob", ["bob"])


def test_a_race_goes_on_without_a_deleted_account_and_keeps_its_place(ada, bob, cy):
    race, a, b, c = running(ada, bob, cy)
    send(ada, a, *WON["steps"][:30])
    delete_account(player=Player.objects.get(name="ada"))
    send(bob, b, *WON["steps"][:20], "resign")
    send(cy, c, "resign")
    delete_account(player=Player.objects.get(name="cy"))
    racers = race_state(race.id).racers
    assert [(racer.player, racer.place, racer.rating_after) for racer in racers] == [
        (None, 1, None),
        ("bob", 2, 1563),
        (None, 3, 1437),
    ]
