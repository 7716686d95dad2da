from datetime import UTC, datetime

import pytest
from django.utils import timezone

from game.play.deadlines import settle_due
from tests.plays import WON
from tests.support.client import sign_up
from tests.support.games import account, send, start
from tests.support.reading import client_of, link, rows_of, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def at(monkeypatch):
    """Sets the server's clock to a day and hour of March. The first deal is the reference win's."""
    seeds = iter([WON["seed"], "second", "third"])
    monkeypatch.setattr("game.daily.mode.take_contest_seed", lambda: next(seeds))

    def set_clock(day, hour=12):
        monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, day, hour, tzinfo=UTC))

    set_clock(10)
    return set_clock


def played(viewer, *steps):
    game = start(viewer, kind="daily")
    send(viewer, game, *(steps or [game.position.legal_moves[0]]))
    return game


def test_the_api_starts_one_game_for_an_account_and_none_for_a_guest(client):
    own = client_of(account())
    answers = [
        asker.post("/api/v1/games", {"kind": "daily"}, content_type="application/json")
        for asker in (own, own, client)
    ]
    assert [answer.status_code for answer in answers] == [201, 200, 403]
    assert answers[0].json() == answers[1].json()


def test_a_warm_up_stops_asking_for_an_account_once_there_is_one(client, monkeypatch):
    monkeypatch.setattr("game.play.seeds.ask", lambda *job: WON["seed"])
    address = client.post("/games/", {"kind": "warmup"}).url
    assert "that takes an account" in text_of(client.get(address))
    sign_up(client, "ada")
    page = text_of(client.get(address))
    assert "that takes an account" not in page
    assert "Not ranked: begun as a guest" in page


def test_the_leaderboard_ranks_by_score_and_links_replays_only_for_those_who_may_see_them(client):
    ada, bob = account(), account("bob")
    played(bob, "resign")
    game = played(ada, *WON["steps"])
    leaderboard = client_of(bob).get("/api/v1/daily/leaderboard").json()
    assert [(row["player"], row["score"]) for row in leaderboard["rows"]] == [
        ("ada", 52),
        ("bob", 0),
    ]
    assert leaderboard["me"]["rank"] == 2
    assert client.get("/api/v1/daily/leaderboard?day=2026-03-09").json()["rows"] == []
    assert f"/games/{game.id}/" in client_of(bob).get("/daily/").text
    assert f"/games/{game.id}/" not in client.get("/daily/").text


@pytest.mark.parametrize("path", ["/daily/", "/api/v1/daily", "/api/v1/daily/leaderboard"])
@pytest.mark.parametrize(
    ("day", "status"),
    [("2026-03-11", 404), ("9999-12-31", 404), ("2026-02-30", 400), ("0001-01-01", 200)],
)
def test_a_day_must_be_a_date_that_has_begun(client, settings, path, day, status):
    settings.TIME_ZONE = "Europe/Berlin"
    assert client.get(path, {"day": day}).status_code == status


def test_the_shared_text_has_score_time_and_streak_in_the_readers_language(at):
    ada = account()
    played(ada, *WON["steps"])
    assert client_of(ada).get("/api/v1/daily").json()["share"].splitlines() == [
        "Kingsite daily deal, March 10, 2026",
        "🟩" * 13,
        "👑 52 of 52 in 0:00",
        "http://testserver/daily/",
    ]
    at(11)
    game = played(ada)
    assert client_of(ada).get("/api/v1/daily").json()["share"] is None
    send(ada, game, "resign")
    german = client_of(ada).get("/api/v1/daily", headers={"Accept-Language": "de"})
    assert "🔥 2 Tage in Folge" in german.json()["share"]


def test_after_midnight_the_page_offers_to_finish_yesterdays_game_first(at):
    ada = account()
    at(10, 23)
    game = played(ada)
    at(11, 0)
    own = client_of(ada)
    assert link(own.get("/daily/"), "Finish it first") == f"/games/{game.id}/"
    assert link(own.get("/daily/?day=2026-03-10"), "Resume your game") == f"/games/{game.id}/"


def test_a_past_day_can_be_practised_only_once_it_is_closed(client, at):
    played(account(), "resign")
    at(11, 0)
    settle_due()
    assert 'name="seed"' not in client.get("/daily/?day=2026-03-10").text
    at(14)
    settle_due()
    page = client.get("/daily/" + link(client.get("/daily/"), "March 10, 2026"))
    assert f'name="seed" value="{WON["seed"]}"' in page.text
    assert rows_of(page)[0].startswith("1 ada")
    assert link(page, "Next day") == "?day=2026-03-14"
    assert "Nobody played on this day" in text_of(client.get("/daily/?day=2026-03-12"))


def test_the_home_page_counts_down_and_shows_the_own_result(client):
    played(ada := account(), "resign")
    assert "You scored 0 of 52" in text_of(client_of(ada).get("/"))
    assert "Next deal in 12:00:00" in text_of(client.get("/"))
