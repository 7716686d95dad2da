import itertools
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.core.viewers import STRANGER
from game.features import MODES
from game.models import Daily, Game, Player
from game.play.starting import deal_game
from game.profiles import selectors as players
from game.profiles.charts import line_chart, score_chart
from game.races import referee
from tests.plays import NO_PAIRS, NO_PLACE, WON
from tests.support.games import account, play, send, start
from tests.support.races import running
from tests.support.reading import client_of, figures_on, link, rows_of, text_of

pytestmark = pytest.mark.django_db

ADA = "/players/ada/"


def record(viewer=STRANGER):
    return players.record(Player.objects.get(name="ada"), viewer)


def test_the_record_counts_wins_apart_from_wins_with_help(client):
    ada = account()
    games = [play(ada, reference) for reference in (WON, WON, NO_PLACE, WON)]
    helped = play(ada, WON, "undo", *WON["steps"], steps=1)
    start(ada)
    assert (helped.outcome, helped.phase) == ("assisted", "won")
    found = record()
    assert (found.games, found.wins, found.wins_with_help) == (5, 3, 1)
    assert found.best_streak == 2
    assert found.best_ms == min(game.time_ms for game in games if game.outcome == "won")
    assert "Ranked wins 3 and 1 with help" in text_of(client.get(ADA))


def test_accuracy_is_the_mean_of_the_analysed_games(client):
    ada = account()
    for accuracy in (0.5, 0.9, None):
        Game.objects.filter(pk=play(ada, NO_PLACE).pk).update(accuracy=accuracy)
    assert "Accuracy 70%" in text_of(client.get(ADA))


@pytest.mark.parametrize(("name", "status"), [("JÖRG", 200), ("jorg", 404), ("a%00b", 404)])
def test_a_profile_is_found_by_any_spelling_of_its_name(client, name, status):
    account("Jörg")
    assert client.get(f"/players/{name}/").status_code == status


def test_the_history_is_paged_from_the_newest(client, monkeypatch):
    monkeypatch.setattr(players, "HISTORY_PAGE", 1)
    ada = account()
    play(ada, NO_PLACE)
    play(ada, WON)
    first = client.get(ADA)
    second = client.get(ADA + link(first, "Next"))
    assert ["Won" in row for row in rows_of(first) + rows_of(second)] == [True, False]


def test_a_live_game_can_be_watched_unless_its_player_keeps_out_of_the_lobby(client):
    game = start(ada := account())
    send(ada, game, game.position.legal_moves[0])
    page = client.get(ADA)
    assert link(page, "Watch now") == f"/games/{game.id}/"
    assert game.seed[:8] not in page.text + client_of(ada).get(ADA).text
    Player.objects.update(listed=False)
    assert game.id not in client.get(ADA).text
    assert game.id in client_of(ada).get(ADA).text


def daily_game(viewer):
    closes_at = timezone.now() + timedelta(hours=1)
    fields = {"seed": WON["seed"], "closes_at": closes_at}
    daily, _ = Daily.objects.get_or_create(day=timezone.localdate(), defaults=fields)
    return deal_game(viewer=viewer, mode=MODES["daily"], daily=daily, **fields)


def test_a_daily_result_shows_only_to_those_who_have_their_own(client):
    ada, bea = account("ada"), account("bea")
    send(ada, won := daily_game(ada), *WON["steps"])
    rival = daily_game(bea)
    for reader in (client, client_of(bea)):
        for path in (ADA, "/", "/leaderboard/"):
            assert won.id not in reader.get(path).text
        page = reader.get(ADA)
        assert "Locked" in text_of(page)
        assert figures_on(page) == {}
    assert record(ada).wins == 1

    send(bea, rival, "resign")
    page = client_of(bea).get(ADA)
    assert (figures_on(page)["Ranked game"], figures_on(page)["Ranked win"]) == ("1", "1")
    assert f"/deals/{won.seed}/" not in page.text


def test_a_profile_does_not_change_with_a_race_result_until_the_race_is_over(client):
    ada, bea = account("ada"), account("bea")
    _race, hers, other = running(ada, bea)
    send(ada, hers, hers.position.legal_moves[0])
    before = text_of(client_of(bea).get(ADA))
    send(ada, hers, "resign")
    assert text_of(client_of(bea).get(ADA)) == before

    send(bea, other, "resign")
    referee.finish_all()
    rating = Player.objects.get(name="ada").rating
    assert f"Rating: from {rating} to {rating}" in client.get(ADA).text
    assert record().games == 1


def test_head_to_head_compares_first_games_on_shared_deals(client):
    ada, bea = account("ada"), account("bea")
    play(ada, WON)
    play(ada, NO_PLACE)
    play(ada, NO_PAIRS)
    play(bea, WON, "resign", steps=2)
    play(bea, WON)
    assert "You did better 0 Level 0 You did worse 1" in text_of(client_of(bea).get(ADA))
    assert "You did better 1 Level 0" in text_of(client_of(ada).get("/players/bea/"))
    assert "Head to head" not in text_of(client.get(ADA)) + text_of(client_of(ada).get(ADA))


@pytest.mark.parametrize("path", [ADA, "/", "/leaderboard/", "/players/?q=a"])
def test_more_games_take_no_more_queries(path):
    ada, bea = account("ada"), account("bea")
    reader, counts = client_of(bea), []
    for seeds in (["a"], ["b", "c", "d"]):
        for seed in seeds:
            for viewer in (ada, bea, account(f"also-{seed}")):
                game = start(viewer, seed)
                send(viewer, game, game.position.legal_moves[0], "resign")
        with CaptureQueriesContext(connection) as queries:
            assert reader.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("typed", "names"),
    [(" JÖ", ["Jörg", "Björn"]), ("_", ["a_b"]), ("%", []), ("\0", []), ("<b>", [])],
)
def test_names_are_found_by_any_part_and_by_their_start_first(client, typed, names):
    for name in ("Björn", "Jörg", "a_b"):
        account(name)
    page = client.get("/players/", {"q": typed})
    assert re.findall(r"<bdi>(.*?)</bdi>", page.text) == names
    assert "<b>" not in page.text


def test_a_chart_has_decimal_points_in_german_too(client):
    ada = account()
    play(ada, NO_PLACE), play(ada, WON)
    page = client.get(ADA, headers={"Accept-Language": "de"})
    assert re.search(r'<circle cx="25\.0%" cy="\d+\.\d%"', page.text)


def test_the_score_chart_spans_all_scores_and_follows_their_average():
    chart = score_chart([(timezone.now(), score) for score in (0, 52)])
    assert [(point.x, point.y) for point in chart.points] == [(25, 100), (75, 0)]
    assert chart.line == "25.0,100.0 75.0,50.0"


@pytest.mark.parametrize("ratings", [[1500], [1500, 1500], [1320, 1987], [-10, 40]])
def test_the_rating_chart_has_room_for_every_rating(ratings):
    chart = line_chart([(timezone.now(), rating) for rating in ratings], unit=25)
    assert all(0 < point.y < 100 for point in chart.points)
    assert 2 <= len(chart.levels) <= 6


def test_the_skill_chart_has_room_for_every_skill():
    skills = [0, 0.1, 84.9, 85, 85.2, 85.9, 87.5, 88, 96.5, 99.9, 100]
    for pair in itertools.combinations_with_replacement(skills, 2):
        chart = line_chart([(timezone.now(), skill) for skill in pair], unit=1, top=100)
        assert all(0 <= point.y <= 100 for point in chart.points), pair
        assert 2 <= len(chart.levels) <= 6, pair


def test_the_scores_legend_names_a_line_only_once_there_is_one(client):
    ada = account()
    for reference, has_line in ((WON, False), (NO_PLACE, True)):
        play(ada, reference)
        assert ("a line for the average" in client.get(ADA).text) == has_line
