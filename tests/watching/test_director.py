from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import Daily, Game, Party, Player, Race, Seat
from game.parties.selectors import get_party
from game.watching.director import SHORTEST, Director
from game.watching.lobby import read_lobby
from tests.plays import NO_PLACE, WON
from tests.support.games import account, play, send, start
from tests.support.races import running

pytestmark = pytest.mark.django_db(transaction=True)

#: After this many steps of `WON`, its score is 28: first in danger, and then not any more.
CRISIS, CALM = 45, 48


class Tv:
    def __init__(self):
        self.director, self.now = Director(), timezone.now()

    def shows(self, after=SHORTEST):
        """The id of the game or the race, or "table"."""
        self.now += after
        self.director.direct(read_lobby(), self.now)
        on_air = self.director.on_air
        return on_air and (on_air.programme.id or on_air.programme.type)


@pytest.fixture
def tv():
    return Tv()


def change(game, **fields):
    Game.objects.filter(pk=game.pk).update(**fields)


def race_after(steps, *racers, **options):
    """A race on the deal of `WON`, in which each has played this far."""
    race, *games = running(*racers, **options)
    Race.objects.filter(pk=race.pk).update(seed=WON["seed"])
    Game.objects.filter(race=race).update(seed=WON["seed"])
    for racer, game in zip(racers, games, strict=True):
        send(racer, game, *WON["steps"][:steps])
    return race, *games


def sit_down(party):
    Seat.objects.create(party=party, guest="someone", name="Someone")


def test_the_highest_score_comes_on_and_then_stays_until_it_ends(tv):
    ada = account()
    low = play(ada, WON, steps=1)
    assert tv.shows() == low.id
    high = play(account("bob"), WON, steps=CALM)
    assert (tv.shows(), Tv().shows()) == (low.id, high.id)
    send(ada, low, "resign")
    assert tv.shows(after=timedelta(0)) == high.id


def test_a_crisis_comes_before_a_higher_score(tv):
    play(account(), WON, steps=55)
    assert tv.shows() != (game := play(account("bob"), WON, steps=CRISIS)).id
    assert Tv().shows() == game.id


def test_a_danger_with_little_at_stake_is_no_crisis(tv):
    game = play(account(), WON, steps=1)
    assert tv.shows() == game.id
    play(account("bob"), WON, steps=12)
    assert tv.shows() == game.id


def test_it_cuts_to_a_crisis_but_not_at_once_and_stays_when_the_danger_has_passed(tv):
    quiet, bob = play(account(), WON, steps=1), account("bob")
    assert tv.shows() == quiet.id
    tense = play(bob, WON, steps=CRISIS)
    assert tv.shows(after=SHORTEST / 2) == quiet.id
    assert tv.shows(after=SHORTEST / 2) == tense.id
    send(bob, tense, *WON["steps"][CRISIS:CALM])
    play(account("cy"), WON, steps=70)
    sit_down(get_party("open"))
    assert tv.shows() == tense.id


def test_people_at_the_open_table_come_first_but_a_party_by_code_is_never_on(tv):
    sit_down(Party.objects.create(deals=1, seconds=8, code="ABCDEF"))
    assert tv.shows() is None
    game = play(account(), WON, steps=CALM)
    assert tv.shows() == game.id
    sit_down(get_party("open"))
    assert tv.shows() == "table"
    assert tv.director.on_air.game is None


def test_a_close_race_comes_before_a_crisis_and_stays_to_its_end(tv):
    ada, bob = account(), account("bob")
    game = play(account("cy"), WON, steps=CRISIS)
    race, hers, his = race_after(2, ada, bob)
    assert tv.shows() == race.id
    assert tv.director.on_air.game in (hers.id, his.id)
    send(ada, hers, "resign")
    change(his, moved_at=timezone.now() - timedelta(seconds=50))
    assert tv.shows() == race.id
    assert Tv().shows() == game.id
    send(bob, his, "resign")
    assert tv.shows() == game.id


def test_what_a_racer_does_past_the_horizon_changes_nothing(tv):
    ada, bob = account(), account("bob")
    _, hers, _ = race_after(2, ada, bob)
    tv.shows()
    send(ada, hers, *WON["steps"][2:])
    (later := Tv()).shows()
    assert later.director.on_air == tv.director.on_air


def test_a_race_by_link_is_never_on_and_a_hidden_racer_leaves_only_the_rivals_game(tv, client):
    race_after(2, account("cy"), account("dan"), listed=False)
    assert tv.shows() is None
    race, hers, _ = race_after(2, account(), account("bob"))
    assert tv.shows() == client.get("/api/v1/players/ada/game").json()["race"] == race.id
    Player.objects.filter(name="bob").update(listed=False)
    assert tv.shows() == hers.id
    assert client.get("/api/v1/players/ada/game").json()["race"] is None


def test_an_idle_game_gives_way(tv):
    game = play(account(), WON, steps=1)
    assert tv.shows() == game.id
    change(game, moved_at=timezone.now() - timedelta(minutes=1))
    assert tv.shows() is None


def test_a_bots_game_and_one_played_on_for_fun_give_way_to_a_real_one_at_once(tv):
    bot, bob = play(account("bot"), WON, steps=CRISIS), account("bob")
    change(bot, bot=True)
    assert tv.shows() == bot.id
    assisted = play(bob, WON, steps=10)
    assert tv.shows(after=timedelta(0)) == assisted.id
    send(bob, assisted, "undo")
    real = play(account(), WON, steps=1)
    assert tv.shows(after=timedelta(0)) == real.id


def test_a_relaxed_game_that_is_stuck_stays_on_but_does_not_come_on(tv):
    ada = account()
    game = start(ada, NO_PLACE["seed"], "relaxed", rules="classic")
    change(game, audience=True)
    send(ada, game, *NO_PLACE["steps"][:-1])
    assert tv.shows() == game.id
    send(ada, game, NO_PLACE["steps"][-1])
    assert (tv.shows(), Tv().shows()) == (game.id, None)


def test_a_sealed_daily_game_is_never_on(tv):
    day = Daily.objects.create(day=timezone.now().date(), seed="1", closes_at=timezone.now())
    change(play(account(), WON, steps=CRISIS), kind="daily", daily=day, shown=False)
    assert tv.shows() is None
