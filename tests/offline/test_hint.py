"""The hint that a browser asks for, and then makes an action of."""

import pytest
from django.test import Client

from game.engine import Position, Rules, coach
from game.models import Game
from tests.support.games import account, start
from tests.support.prepare import gentle_seeds
from tests.support.reading import client_of
from tests.support.uploads import record, upload, winning_line

pytestmark = pytest.mark.django_db


def hint(client, game_id):
    return client.get(f"/api/v1/games/{game_id}/hint")


@pytest.mark.parametrize("rules", Rules)
def test_a_hint_is_stored_only_once_it_is_uploaded(client, rules):
    seed = gentle_seeds(rules)[0]
    first = winning_line(seed, rules)[0]
    game_id = upload(client, record(first, seed=seed, rules=rules))["id"]
    move, why = coach.hint(Position.deal(seed, rules).play(first))
    assert hint(client, game_id).json() == {"version": 1, "cells": list(move.cells), "why": why}
    assert Game.objects.get().version == 1

    upload(client, record(first, ("hint", move.cells), game_id=game_id, seed=seed, rules=rules))
    state = client.get(f"/api/v1/games/{game_id}").json()
    assert (state["version"], state["hint"], state["hint_why"]) == (2, list(move.cells), None)


def test_it_is_only_for_the_player_of_a_relaxed_game_that_goes_on():
    ada = account()
    browser = client_of(ada)
    begun, won = (upload(browser, record(*line))["id"] for line in ((), winning_line()))
    assert hint(Client(), begun).status_code == 403
    assert hint(browser, start(ada).id).status_code == 403
    assert hint(browser, "none").status_code == 404
    over = hint(browser, won)
    assert (over.status_code, over.json()["message"]) == (422, "This game is over.")
