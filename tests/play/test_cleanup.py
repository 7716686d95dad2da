from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from game.core.hooks import clean_up, faults
from game.core.viewers import Viewer
from game.models import Action, Game, Standing
from tests.plays import NO_PAIRS, NO_PLACE
from tests.support.games import account, play, start

pytestmark = pytest.mark.django_db


def days_ago(days):
    return mock.patch("django.utils.timezone.now", return_value=timezone.now() - timedelta(days))


def clean_all():
    while clean_up():
        pass


def test_only_guests_old_games_and_untouched_ones_go():
    ada = account()
    with days_ago(91):
        old = play(Viewer(guest="a"), NO_PLACE)
        claimed, own = play(Viewer(guest="b"), NO_PLACE), play(ada, NO_PLACE)
        untouched = start(ada, "7")
        replacement = start(ada, "8")
    with days_ago(89):
        recent = play(Viewer(guest="c"), NO_PLACE)
    Game.objects.filter(pk=claimed.pk).update(player=ada.player_id)
    clean_all()
    assert set(Game.objects.all()) == {claimed, own, replacement, recent}
    assert not Action.objects.filter(game__in=[old.pk, untouched.pk]).exists()
    assert list(faults()) == []


def test_past_periods_go_and_the_leaderboards_stay_as_they_are():
    ada = account()
    with days_ago(30):
        play(ada, NO_PLACE)
    play(ada, NO_PAIRS)
    clean_all()
    assert sorted(Standing.objects.filter(bots=False).values_list("games", flat=True)) == [1, 1, 2]


def test_a_guests_session_ends_ninety_days_after_their_last_new_game(client):
    for days in (170, 89):
        with days_ago(days):
            client.post("/games/")
    with days_ago(91):
        client.__class__().post("/games/")
    assert Session.objects.count() == 2
    clean_all()
    assert Session.objects.get().pk == client.cookies["sessionid"].value


def test_a_guest_who_signs_up_gets_an_accounts_longer_session(client):
    client.post("/games/")
    form = {"username": "ada", "password1": "twelve faces", "password2": "twelve faces"}
    client.post("/accounts/signup/", form)
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=360)


def test_looking_around_makes_no_session(client):
    game = start(account())
    for path in ("/", "/accounts/login/", "/leaderboard/", f"/games/{game.id}/", "/api/v1/games"):
        assert client.get(path).status_code == 200
    assert not Session.objects.exists()
