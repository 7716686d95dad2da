"""What leads a profile, and what of it only its player sees."""

import re

import pytest

from game.races import referee
from tests.profiles.feats import relax, win
from tests.support.games import account, give_up_after_a_move, send, start
from tests.support.lives import won_with
from tests.support.prepare import contest_seeds
from tests.support.races import running
from tests.support.reading import client_of, figures_on, link, rows_of, text_of

pytestmark = pytest.mark.usefixtures("one_deal")

ADA = "/players/ada/"


def leading(page):
    head = page.text.partition('<dl class="figures">')[2].partition("</dl>")[0]
    return re.findall(r"<dt>(.*?)</dt>", head)


def marks(page):
    """The calendar's marked days."""
    found = re.findall(r'<span class="(won|played)[^"]*">(\d+)', page.text)
    return {int(day): mark for mark, day in found}


def test_a_new_profile_has_no_figure_and_one_next_step(client):
    own = client_of(account()).get(ADA)
    assert figures_on(own) == figures_on(client.get(ADA)) == {}
    assert link(own, "Play your first game") == "/play/"
    assert 'id="calendar"' not in own.text
    assert "No games to show yet." in text_of(client.get(ADA))


def test_a_relaxed_player_gets_wins_a_streak_and_a_calendar(clock):
    ada = account()
    for day, moves in [(5, None), (8, None), (9, 3), (10, None)]:
        clock(day)
        relax(ada, moves=moves)
    page = client_of(ada).get(ADA)
    assert figures_on(page) == {"Relaxed wins": "3", "Days in a row": "3", "Relaxed games": "4"}
    assert marks(page) == {5: "won", 8: "won", 9: "played", 10: "won"}
    assert "Tier" not in text_of(page)


def test_others_learn_how_many_relaxed_games_were_won_but_not_when(client, clock):
    ada, games = account(), []
    for day, moves in [(8, None), (9, 3), (10, None)]:
        clock(day)
        games.append(relax(ada, moves=moves))
    for reader in (client, client_of(account("bob"))):
        page = reader.get(ADA, {"month": "2026-03"})
        assert (figures_on(page), marks(page), rows_of(page)) == ({"Relaxed wins": "2"}, {}, [])
        assert not [game for game in games if game.id in page.text]


def test_a_streak_holds_until_a_whole_day_is_missed_and_then_its_best_stays(clock):
    own = client_of(ada := account())
    for day in (7, 8, 9):
        clock(day)
        relax(ada, moves=1)
    clock(10)
    assert figures_on(own.get(ADA)) == {"Relaxed games": "3", "Days in a row": "3"}
    clock(11)
    assert figures_on(own.get(ADA)) == {"Relaxed games": "3", "Most days in a row": "3"}
    relax(ada, moves=1)
    clock(12)
    relax(ada, moves=1)
    assert "Days in a row 2 best: 3" in text_of(own.get(ADA))


def test_others_see_the_streak_of_daily_deals_only(client, clock, monkeypatch):
    monkeypatch.setattr("game.daily.mode.take_contest_seed", iter(contest_seeds()).__next__)
    ada = account()
    clock(8)
    relax(ada, moves=1)
    for day in (9, 10):
        clock(day)
        give_up_after_a_move(ada, start(ada, kind="daily"))
    assert figures_on(client_of(ada).get(ADA))["Days in a row"] == "3"
    assert figures_on(client.get(ADA)) == {"Daily deals in a row": "2"}


def test_a_game_without_a_move_marks_no_day(clock):
    start(ada := account(), kind="daily"), start(ada)
    assert marks(client_of(ada).get(ADA)) == {}


def test_the_calendar_goes_back_to_the_first_game(clock):
    relax(ada := account())
    clock(40)
    own = client_of(ada)
    assert 'href="?month=2026-03#calendar"' in own.get(ADA).text
    for month in ("2026-03", "0001-01"):
        page = own.get(ADA, {"month": month})
        assert (marks(page), "Previous month" in page.text) == ({10: "won"}, False)
    assert [own.get(ADA, {"month": it}).status_code for it in ("2026-05", "x")] == [404, 400]


def test_what_a_player_does_most_comes_first_and_only_four_figures_lead(client):
    ada, bob = account(), account("bob")
    _race, hers, his = running(ada, bob)
    send(ada, hers, *won_with(3))
    send(bob, his, won_with(3)[0], "resign")
    referee.finish_all()
    win(ada, "seed"), relax(ada)
    assert leading(client.get(ADA)) == ["Ranked wins", "Relaxed win", "Race rating", "Ranked games"]
    relax(ada), relax(ada)
    page = client_of(ada).get(ADA)
    assert leading(page) == ["Relaxed wins", "Ranked wins", "Race rating", "Relaxed games"]
    assert "Fastest win" in text_of(page).partition("More figures")[2]


def test_without_a_win_the_best_score_stands_in(client):
    game = start(ada := account())
    send(ada, game, *won_with(3)[:20], "resign")
    assert figures_on(client.get(ADA)) == {"Ranked game": "1", "Best score": str(game.score)}
