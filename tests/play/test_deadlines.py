from datetime import timedelta

import psycopg
import pytest
from django.db import OperationalError
from django.utils import timezone

from game.models import Game, Race, Racer
from game.play import deadlines
from game.play.deadlines import settle_due
from game.races.starting import race_the_advisor
from tests.support.games import account, send, start
from tests.support.races import dealt, pass_time, running, waiting

pytestmark = pytest.mark.django_db


def overdue(name, **late):
    game = start(account(name))
    Game.objects.filter(pk=game.pk).update(deadline=timezone.now() - timedelta(**late))
    return game


def outcome(game):
    return Game.objects.get(pk=game.pk).outcome


def test_a_damaged_game_holds_up_no_other_and_is_logged_once(caplog):
    damaged, sound = overdue("ada", hours=2), overdue("bob", hours=1)
    Game.objects.filter(pk=damaged.pk).update(line="??")
    settle_due()
    settle_due()
    assert (outcome(damaged), outcome(sound)) == ("", "resigned")
    assert [damaged.id in record.getMessage() for record in caplog.records] == [True]


def test_damaged_races_hold_up_neither_games_nor_other_races():
    alone = race_the_advisor(viewer=account("ada"), strength=1)[0]
    dealt(alone)
    Racer.objects.filter(advisor=1).update(plan="??")
    pass_time(alone.id, seconds=10)
    unfinished, *games = running(*(racers := [account("bob"), account("cy")]))
    for racer, game in zip(racers, games, strict=True):
        send(racer, game, "resign")
    unfinished.racers.update(game=None)
    undealt, sound = (waiting(account(f"{name}1"), account(f"{name}2")) for name in "xy")
    for race, seed in ((undealt, "??"), (sound, "42")):
        Race.objects.filter(pk=race.pk).update(
            status="countdown", seed=seed, starts_at=timezone.now()
        )
    game = overdue("dee", hours=1)

    settle_due()
    assert (outcome(game), Race.objects.get(pk=sound.pk).status) == ("resigned", "running")


def test_an_outage_ends_the_round(monkeypatch):
    def away(which):
        raise OperationalError from psycopg.OperationalError("connection refused")

    overdue("ada", hours=1)
    monkeypatch.setattr(deadlines, "lock_games", away)
    with pytest.raises(OperationalError):
        settle_due()


def test_a_crowd_of_games_ends_over_several_rounds_and_holds_up_no_race():
    crowd = [overdue(f"player{number}", hours=1) for number in range(12)]
    race, *_ = running(account("ada"), account("bob"))
    pass_time(race.id, minutes=1)
    assert settle_due()
    assert Race.objects.get().status == "finished"
    assert 0 < sum(map(bool, map(outcome, crowd))) < len(crowd)
    while settle_due():
        pass
    assert all(map(outcome, crowd))
