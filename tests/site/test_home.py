import pytest
from django.test import Client

from game.models import Game
from tests.plays import NO_PLACE, WON
from tests.support.games import account, play, send
from tests.support.reading import client_of, link, text_of

pytestmark = pytest.mark.django_db


def test_home_resumes_a_game_in_progress_for_its_player_alone(client):
    game = play(ada := account(), WON, steps=3)
    assert link(client_of(ada).get("/"), "Resume your game") == f"/games/{game.id}/"
    assert "Resume" not in text_of(client.get("/"))


def test_home_says_when_the_only_game_to_resume_no_longer_counts():
    game = play(ada := account(), WON, steps=3)
    assert "for fun" not in text_of(client_of(ada).get("/"))
    send(ada, game, "undo")
    assert "Deal 1 · for fun, after help" in text_of(client_of(ada).get("/"))


def test_a_finished_game_is_not_offered_for_resuming():
    play(ada := account(), NO_PLACE)
    assert "Resume" not in text_of(client_of(ada).get("/"))


def test_a_bad_seed_is_handed_back_to_be_corrected(client):
    page = client.post("/games/", {"kind": "seed", "seed": 'why"?'})
    assert page.status_code == 400
    assert 'but not “"”' in text_of(page)
    assert 'value="why&quot;?"' in page.text


def test_the_rules_lead_back_to_the_game_unchanged():
    game = play(ada := account(), WON, steps=3)
    before = list(Game.objects.values())
    assert link(client_of(ada).get("/rules/"), "Back to the game") == f"/games/{game.id}/"
    assert list(Game.objects.values()) == before


def test_the_rules_lead_back_to_no_game_that_is_over():
    play(ada := account(), NO_PLACE)
    assert "Back to the game" not in client_of(ada).get("/rules/").text


def test_the_rules_lead_a_spectator_back_to_the_game_they_watched(client):
    game = play(account(), WON, steps=3)
    rules = client.get(link(client.get(f"/games/{game.id}/"), "Learn"), HTTP_ACCEPT_LANGUAGE="de")
    assert link(rules, "Zurück zum Spiel, dem du") == f"/games/{game.id}/"


@pytest.mark.parametrize("query", ["", "?game=//example.org", "?game=a%00b"])
def test_without_a_game_the_rules_offer_to_start_one(client, query):
    page = client.get(f"/rules/{query}")
    assert page.context["offer"] == ("relaxed", "easy")
    assert ">Play now</button>" in page.text


def test_link_previews_name_an_absolute_picture(client, settings):
    settings.KINGSITE_URL = "https://kings.example"
    assert 'content="https://kings.example/static/img/preview.jpg"' in client.get("/").text


def test_a_missing_page_looks_like_the_site(client):
    page = client.get("/nowhere/")
    assert page.status_code == 404
    assert link(page, "To the home page") == "/"


def test_an_expired_form_says_what_to_do():
    page = Client(enforce_csrf_checks=True).post(
        "/games/",
        {"kind": "random"},
        headers={"Host": "testserver", "Referer": "http://testserver/deals/5/"},
    )
    assert page.status_code == 403
    assert link(page, "Try again") == "http://testserver/deals/5/"


def test_a_wrong_host_gets_an_error_page_and_not_a_second_error(client):
    page = client.get("/", headers={"Host": "elsewhere.example"})
    assert page.status_code == 400
    assert "That did not work" in text_of(page)


def test_a_fault_of_ours_gets_an_apology(monkeypatch):
    monkeypatch.setattr("game.site.views.answered_lately", lambda *args, **kwargs: 1 / 0)
    page = Client(raise_request_exception=False).get("/")
    assert page.status_code == 500
    assert "We dropped the cards" in text_of(page)
