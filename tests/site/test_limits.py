import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from game.models import Race
from game.runtime import limits
from tests.plays import NO_PLACE, WON
from tests.support.games import account, play

pytestmark = pytest.mark.django_db


def post(route, body, client=None):
    return (client or Client()).post(f"/api/v1/{route}", body, "application/json").status_code


@pytest.mark.parametrize("name", ["NEW_GUESTS", "NEW_GAMES_PER_ADDRESS"])
def test_practice_is_no_way_round_the_limits_of_an_address(monkeypatch, name):
    monkeypatch.setattr(limits, name, limits.Limit("few", per_second=0.001, burst=2))
    route = f"games/{play(account(), NO_PLACE).id}/practice"
    assert [post(route, {"version": 0}) for _ in range(3)] == [201, 201, 429]


def test_replays_and_fillers_share_the_limit_of_an_address(monkeypatch):
    assert limits.REPLAYS.burst >= 2 * limits.SOCKETS_PER_ADDRESS, "every open page, twice"
    monkeypatch.setattr(limits, "REPLAYS", limits.Limit("replays", per_second=0.001, burst=4))
    game = f"games/{play(account(), WON).id}"
    routes = [f"{game}/replay", "tv/filler", "tv/replay", "tv/moments"]

    def get(route, address="2001:db8::1"):
        return Client().get(f"/api/v1/{route}", REMOTE_ADDR=address)

    assert [get(route).status_code for route in routes] == [200] * 4
    for route in routes:
        refused = get(route, "2001:db8::2")
        assert (refused.status_code, refused["Retry-After"]) == (429, "1")
        assert "too_fast" in refused.text
        assert get(route, "2001:db8:1::1").status_code == 200
    assert get(game).status_code == 200


def test_only_a_game_that_starts_makes_a_guest():
    assert post("games", {"seed": "?"}) == 400
    assert post("games", {"kind": "daily"}) == 403
    assert post("games/none/practice", {"version": 0}) == 404
    assert post("parties/join", {"code": "ABCDEF", "name": "Kim"}) == 404
    assert post("parties", {"deals": 6}) == 400
    assert not Session.objects.exists()
    assert post("games", {}) == 201
    assert Session.objects.count() == 1


@pytest.mark.parametrize("route", ["parties", "parties/open/join"])
def test_a_party_is_no_way_round_the_limit_on_new_guests(monkeypatch, route):
    monkeypatch.setattr(limits, "NEW_GUESTS", limits.Limit("few", per_second=0.001, burst=2))
    assert [post(route, {}) < 400 for _ in range(3)] == [True, True, False]
    assert Session.objects.count() == 2


def test_a_race_against_the_advisor_can_be_kept_out_of_the_lobby(client, django_user_model):
    client.force_login(django_user_model.objects.create_user("ada"))
    assert post("races", {"advisor": 1, "listed": False}, client) == 201
    assert not Race.objects.get().listed
