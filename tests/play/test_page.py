import json
import re

import pytest
from django.test import Client

from game.models import Game
from tests.plays import NO_PLACE
from tests.support.games import account, play

pytestmark = pytest.mark.django_db


def boot(response):
    return json.loads(re.search(r'<script id="boot"[^>]*>(.*?)</script>', response.text)[1])


def test_only_its_player_gets_a_games_controls(client):
    address = client.post("/games/", {"kind": "seed", "seed": " #042 "}).url
    own, foreign = client.get(address), Client().get(address)

    assert (boot(own)["plays"], boot(foreign)["plays"]) == (True, False)
    assert 'data-action="undo"' in own.text
    assert 'data-action="undo"' not in foreign.text
    assert "<title>Deal 42 · Kingsite</title>" in foreign.text


def test_the_page_holds_the_board_before_any_script_runs(client):
    game = play(account(), NO_PLACE, steps=2)
    page = client.get(f"/games/{game.id}/").text
    board = NO_PLACE["steps"][1]["after"]["board"]
    cells = re.findall(r'data-cell="(\d+)" data-card="(\w*)"', page)
    assert cells == [(str(cell), card or "") for cell, card in enumerate(board)]
    assert 'data-stock data-card="TC"' in page


def test_a_sealed_games_page_has_the_seal_and_not_the_seed(client):
    page = client.post("/games/", follow=True)
    assert boot(page)["state"]["seal"] in page.text
    assert Game.objects.get().seed not in page.text


def test_the_bare_view_has_no_site_around_it(client):
    address = client.post("/games/").url
    assert "<header" in client.get(address).text
    assert "<header" not in client.get(address, {"bare": "1"}).text
