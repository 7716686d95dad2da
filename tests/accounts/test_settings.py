import re

import pytest
from django.test import Client

from game.accounts.services import MOST_TOKENS, make_token
from game.core.viewers import Viewer
from game.models import Action, Entry, Game, Player, Standing, Token
from game.play.selectors import listed_now
from tests.plays import NO_PLACE, WON
from tests.support.client import PASSWORD, post, sign_up
from tests.support.games import account, play
from tests.support.reading import client_of, text_of

pytestmark = pytest.mark.django_db


def start_with(client, token):
    return post(client, "games", {}, Authorization=f"Bearer {token}")


def confirmed():
    """The client of an account whose owner has just given the password."""
    sign_up(client := Client(), "ada")
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def test_a_token_is_shown_once_and_works_until_it_is_revoked(client):
    ada = confirmed()
    made = ada.post("/settings/tokens/", {"label": "<b>bot</b>"})
    token = re.search(r"kingsite_[\w-]+", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    assert token not in ada.get("/settings/").text + str(Token.objects.values())
    assert "&lt;b&gt;bot" in made.text
    assert start_with(client, token).json()["player"] == "ada"

    revoke = f"/settings/tokens/{Token.objects.get().pk}/revoke/"
    assert client_of(account("bea")).post(revoke).status_code == 404
    assert start_with(client, token).status_code == 200
    ada.post(revoke)
    assert start_with(client, token).status_code == 403


@pytest.mark.parametrize("label", ["x" * 41, "a\0b"])
def test_a_bad_label_makes_no_token(label):
    assert client_of(account()).post("/settings/tokens/", {"label": label}).status_code == 400
    assert not Token.objects.exists()


def test_tokens_are_limited():
    ada = confirmed()
    for _ in range(MOST_TOKENS):
        make_token(player=Player.objects.get())
    assert "20 tokens at most" in text_of(ada.post("/settings/tokens/"))
    assert Token.objects.count() == MOST_TOKENS


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("post", "/settings/listing/"),
        ("post", "/settings/tokens/"),
        ("post", "/settings/tokens/1/revoke/"),
        ("get", "/settings/games.json"),
        ("post", "/accounts/delete/"),
    ],
)
def test_neither_a_stranger_nor_a_token_reaches_an_accounts_settings(client, method, path):
    token = make_token(player=Player.objects.create_user("ada"))
    answer = getattr(client, method)(path, headers={"Authorization": f"Bearer {token}"})
    assert answer.url.startswith("/accounts/login/")


def test_a_player_can_leave_the_lobby_and_return():
    game = play(ada := account(), WON, steps=3)
    client_of(ada).post("/settings/listing/")
    assert list(listed_now()) == []
    client_of(ada).post("/settings/listing/", {"listed": "on"})
    assert list(listed_now()) == [game]


def test_deleting_takes_the_password_and_then_all_of_that_account(client):
    sign_up(client, "ada")
    ada = Player.objects.get()
    play(Viewer(ada.pk), NO_PLACE)
    play(Viewer(ada.pk), WON, steps=2)
    make_token(player=ada)
    other = play(bea := account("bea"), NO_PLACE)

    assert "not your current password" in client.post("/accounts/delete/", {"password": "x"}).text
    assert Game.objects.count() == 3

    page = client.post("/accounts/delete/", {"password": PASSWORD}, follow=True)
    assert "Your account is deleted" in text_of(page)
    assert list(Game.objects.all()) == [other]
    assert Action.objects.count() == other.version
    for model in (Entry, Standing):
        assert set(model.objects.values_list("player", flat=True)) == {bea.player_id}
    assert not Token.objects.exists()
    assert sign_up(client, "ada").status_code == 302


def test_the_delete_form_is_no_way_to_guess_a_password(client):
    sign_up(client, "ada")
    for _ in range(5):
        client.post("/accounts/delete/", {"password": "guess"})
    assert "Too many wrong" in client.post("/accounts/delete/", {"password": PASSWORD}).text
    assert Player.objects.exists()


def test_a_labels_accents_count_as_they_are_seen():
    confirmed().post("/settings/tokens/", {"label": "e\u0301" * 39 + "½"})
    assert Token.objects.get().label == "é" * 39 + "½"


def test_a_long_label_is_refused_in_plain_words():
    page = client_of(account()).post("/settings/tokens/", {"label": "x" * 41})
    assert "A label has 40 characters at most. This one has 41." in page.text
