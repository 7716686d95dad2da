from itertools import pairwise

import pytest

from game.advisor.jobs import line_of
from game.engine import Rules
from game.engine.players import Strength
from game.models import Player, Race
from game.play.deadlines import settle_due
from game.play.selectors import listed_now
from game.races.entering import leave_race
from game.races.selectors import race_state
from game.races.starting import race_the_advisor, rematch
from tests.plays import WON
from tests.support.games import send
from tests.support.races import dealt, pass_time

pytestmark = pytest.mark.usefixtures("known_deal")


def against(viewer, strength, **options):
    race, _ = race_the_advisor(viewer=viewer, strength=strength, **options)
    return race, *dealt(race)


def test_it_starts_at_once_unrated_and_labelled(ada):
    race, is_new = race_the_advisor(viewer=ada, strength=2)
    assert (is_new, race_the_advisor(viewer=ada, strength=2)) == (True, (race, False))
    state = race_state(race.id)
    assert (state.status, state.rated) == ("countdown", False)
    assert [(r.player, r.advisor, r.bot) for r in state.racers] == [
        ("ada", None, False),
        (None, 2, True),
    ]


def test_it_makes_the_moves_that_are_due_at_a_human_pace(ada):
    race, _, its = against(ada, Strength.MASTER)
    pass_time(race.id, seconds=20)
    settle_due()
    its.refresh_from_db()
    times = [its.started_at, *its.actions.order_by("version").values_list("at", flat=True)]
    assert 7 <= its.version <= 21
    assert all(0.9 < (later - sooner).total_seconds() < 2.9 for sooner, later in pairwise(times))
    assert race_state(race.id, ada).racers[1].state.version == 0
    assert its not in listed_now()


def test_it_is_not_resigned_for_the_time_that_the_server_was_down(ada):
    race, _, its = against(ada, Strength.CASUAL)
    pass_time(race.id, seconds=70)
    settle_due()
    settle_due()
    its.refresh_from_db()
    assert its.outcome in ("won", "lost")


@pytest.mark.parametrize("strength", Strength)
@pytest.mark.parametrize("rules", [Rules.CLASSIC, Rules.LIVES])
def test_nobody_waits_for_it_but_it_is_timed_at_its_pace(strength, rules, ada):
    race, own, its = against(ada, strength, rules=rules)
    send(ada, own, *WON["steps"])
    settle_due()
    its.refresh_from_db()
    assert (its.rules, its.progress.line) == (rules, line_of(race.seed, strength, rules))
    assert its.time_ms > 900 * its.version
    racers = race_state(race.id).racers
    assert [(racer.place, racer.rating_after) for racer in racers] == [(1, None), (2, None)]
    assert Player.objects.get().rating is None


def test_a_rematch_starts_at_once_at_the_same_strength_and_rules(ada):
    race, own, _ = against(ada, Strength.CASUAL, rules=Rules.CLASSIC)
    send(ada, own, "resign")
    settle_due()
    again = race_state(rematch(viewer=ada, race_id=race.id).id)
    assert (again.status, again.racers[1].advisor, again.rules) == ("countdown", 1, "classic")


def test_it_does_not_race_alone(ada):
    leave_race(viewer=ada, race_id=race_the_advisor(viewer=ada, strength=1)[0].id)
    assert not Race.objects.exists()
