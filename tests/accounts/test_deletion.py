import pytest

from game.accounts.services import delete_account
from game.models import Game, Player, Race
from game.races import referee
from tests.support.games import account, give_up_after_a_move
from tests.support.races import running, waiting

pytestmark = pytest.mark.django_db


def delete(viewer):
    delete_account(player=Player.objects.get(pk=viewer.player_id))


def test_a_finished_race_keeps_its_places_ratings_and_replays(client):
    ada, bea = account("ada"), account("bea")
    race, hers, other = running(ada, bea)
    give_up_after_a_move(ada, hers)
    give_up_after_a_move(bea, other)
    referee.finish_all()
    before = list(race.racers.values_list("game", "place", "rating_after"))
    assert None not in before[0]

    delete(ada)
    assert list(race.racers.values_list("game", "place", "rating_after")) == before
    racers = client.get(f"/api/v1/races/{race.id}").json()["racers"]
    assert [racer["player"] for racer in racers] == [None, "bea"]
    assert client.get(f"/api/v1/games/{hers.id}").json()["player"] is None


def test_a_running_race_goes_on_and_ends_without_the_deleted_account():
    ada, bea = account("ada"), account("bea")
    race, hers, other = running(ada, bea)
    delete(ada)
    assert Game.objects.get(pk=hers.pk).outcome == "resigned"
    give_up_after_a_move(bea, other)
    referee.finish_all()
    assert sorted(race.racers.values_list("place", flat=True))[0] == 1
    assert Race.objects.get().status == "finished"


def test_a_waiting_race_frees_the_seat():
    race = waiting(ada := account("ada"), bea := account("bea"))
    delete(ada)
    assert [racer.player_id for racer in race.racers.all()] == [bea.player_id]
