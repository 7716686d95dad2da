"""What pages say is what is stored, and a race by link only is found by its link alone."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game.core.viewers import Viewer
from game.engine import Position
from game.models import Game, Player
from game.moderation.services import set_barred
from game.profiles.selectors import record
from game.races import entering, starting
from game.watching.tv import good_games
from tests.plays import NO_PLACE, WON, careless_loss
from tests.support.client import post, sign_up
from tests.support.games import account, play, send, start
from tests.support.races import dealt
from tests.support.reading import client_of, link, rows_of, story_of, text_of

pytestmark = pytest.mark.django_db


def test_wins_in_a_row_go_by_the_results(client):
    begun_first = play(ada := account(), WON, steps=3)
    send(ada, start(ada), "resign")
    send(ada, begun_first, *WON["steps"][3:])
    assert "Won" in rows_of(client.get("/players/ada/"))[-2]
    play(ada, WON)
    assert record(Player.objects.get(), ada).best_streak == 2


def test_a_game_that_goes_on_after_help_can_be_resumed_until_the_next_of_its_kind():
    browser = client_of(ada := account())
    game = play(ada, WON, "undo", steps=5)
    for page in ("/", f"/deals/{WON['seed']}/"):
        assert link(browser.get(page), "Resume your game") == f"/games/{game.id}/"
    start(ada, "2")
    assert "Resume" not in browser.get("/").text


def test_a_game_says_why_it_is_unranked_before_it_is_played(client):
    def page():
        return text_of(client.post("/games/", {"kind": "seed", "seed": "555"}, follow=True))

    assert "Not ranked: begun as a guest" in page()
    post(client, f"games/{Game.objects.get().id}/actions", {"type": "resign", "version": 0})
    sign_up(client, "ada")
    deal = text_of(client.get("/deals/555/"))
    assert "You have played this deal before" in deal
    assert "The first place is free" not in deal
    assert "Not ranked: deal played before" in page()
    assert "Not ranked:" not in text_of(client.post("/games/", {"kind": "random"}, follow=True))
    set_barred(player=Player.objects.get(), barred=True)
    assert "Not ranked: barred" in text_of(client.post("/games/", {"kind": "random"}, follow=True))


def test_a_barred_player_is_found_and_the_comparison_says_why_it_is_empty():
    ada, bob = account("ada"), account("bob")
    for viewer in (ada, bob):
        play(viewer, NO_PLACE)
    set_barred(player=Player.objects.get(name="bob"), barred=True)
    assert "Barred from the leaderboards" in text_of(client_of(ada).get("/players/?q=bob"))
    assert "one of you is barred" in text_of(client_of(ada).get("/players/bob/"))


def test_head_to_head_marks_a_game_by_token():
    play(ada := account("ada"), NO_PLACE)
    play(Viewer(account("bob").player_id, by_token=True), NO_PLACE)
    assert "Bot" in text_of(client_of(ada).get("/players/bob/")).partition("Head to head")[2]


def test_times_that_rank_differently_look_different_on_request(client, monkeypatch):
    began = timezone.now()
    for name, ms in (("ada", 2140), ("bob", 2104)):
        monkeypatch.setattr(timezone, "now", lambda: began)
        game = play(viewer := account(name), WON, steps=1)
        monkeypatch.setattr(timezone, "now", lambda ms=ms: began + timedelta(milliseconds=ms))
        send(viewer, game, *WON["steps"][1:])
    for page in (f"/deals/{WON['seed']}/?", "/leaderboard/?kind=seed&by=fastest&"):
        assert ".104" not in text_of(client.get(page))
        first, second = rows_of(client.get(f"{page}details=1"))
        assert ("0:02 .104" in first, "0:02 .140" in second) == (True, True)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("listed", [True, False])
def test_no_page_leads_to_a_race_by_link_only(listed, monkeypatch):
    monkeypatch.setattr(starting, "take_contest_seed", lambda: WON["seed"])
    ada, bob, stranger = account("ada"), account("bob"), Client()
    race = entering.make_race(viewer=ada, listed=listed)[0]
    entering.join_race(viewer=bob, race_id=race.id)
    starting.start_race(viewer=ada, race_id=race.id)
    games = dealt(race)

    def leading(*pages):
        ids = [race.id, *(game.id for game in games)]
        return {page for page in pages if any(each in stranger.get(page).text for each in ids)}

    send(ada, games[0], *WON["steps"])
    pages = {"/", "/watch/", "/races/", "/players/ada/", "/api/v1/games"}
    assert leading(*pages) == (pages if listed else set())
    send(bob, games[1], "resign")
    pages = {"/", "/players/ada/", "/leaderboard/", "/leaderboard/?kind=race&period=day"}
    assert leading(*pages) == ({"/players/ada/"} if listed else set())
    assert bool(good_games()) == listed
    assert race.id in client_of(ada).get("/players/ada/").text
    assert starting.rematch(viewer=ada, race_id=race.id).id not in stranger.get("/races/").text


def test_a_loss_that_was_taken_back_can_be_resumed_and_stays_the_result():
    browser, lost = client_of(ada := account()), careless_loss(Position.deal(WON["seed"]))
    game = start(ada, WON["seed"])
    send(ada, game, *lost, "undo")
    assert link(browser.get("/"), "Resume your game") == f"/games/{game.id}/"
    send(ada, game, *["undo"] * (len(lost) - 1), *WON["steps"])
    profile = browser.get("/players/ada/")
    assert (story_of(profile)["record"].wins, story_of(profile)["record"].wins_with_help) == (0, 1)
    assert "Won with help" in rows_of(profile)[-1]
    assert f" {game.score} , Lost" in rows_of(profile)[-1]


def test_a_player_who_hides_has_each_counted_game_listed_but_cannot_be_watched(client):
    game = play(account(), WON, "hint", steps=5)
    Player.objects.update(listed=False)
    profile = client.get("/players/ada/")
    assert (story_of(profile)["record"].games, len(story_of(profile)["history"])) == (1, 1)
    assert game.id not in profile.text
