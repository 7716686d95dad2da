"""Results with lives on the leaderboards and on profiles."""

import pytest

from game.core.days import today
from game.models import Daily, Game
from tests.support.games import account, send, start
from tests.support.groups import LocalVisitor
from tests.support.lives import SEED, going_out, hearts_on, medals_on, won_with
from tests.support.reading import rows_of, story_of, text_of

pytestmark = pytest.mark.django_db


def play(name, line, **options):
    visitor = LocalVisitor(account(name))
    visitor.game = start(visitor.viewer, **options)
    send(visitor.viewer, visitor.game, *line)
    return visitor


@pytest.fixture
def day(monkeypatch):
    """On today's deal ada is out, bob wins with two lives, and cy with all three."""
    monkeypatch.setattr("game.daily.mode.take_contest_seed", lambda: SEED)
    lines = {"ada": going_out(), "bob": won_with(2), "cy": won_with(3)}
    return [play(name, line, kind="daily") for name, line in lines.items()]


@pytest.fixture
def latecomer(day):
    """Once the seed is shown, dee plays it by the classic rules, and gives up early."""
    Daily.objects.filter(day=today()).update(shown=True)
    Game.objects.update(shown=True)
    return play("dee", [*won_with(3)[:9], "resign"], seed=SEED)


def test_who_is_out_gets_no_medal_and_no_time(day):
    page = day[0].http.get("/daily/")
    assert medals_on(page) == [1, 2]
    assert [(row.split()[1], ":" in row) for row in rows_of(page)[-3:]] == [
        ("cy", True),
        ("bob", True),
        ("ada", False),
    ]
    by_wins = day[0].http.get("/leaderboard/?kind=daily&by=wins")
    assert medals_on(by_wins) == [1]
    todays = day[0].http.get("/leaderboard/")
    assert (medals_on(todays), hearts_on(todays)) == ([1, 2], [3, 2, 0])


def test_todays_leaderboard_leads_to_replays_only_after_ones_own_result(day, client):
    assert day[2].game.id in day[0].http.get("/leaderboard/").text
    page = client.get("/leaderboard/")
    assert len(rows_of(page)) == 3
    assert day[2].game.id not in page.text


def test_a_deals_own_leaderboard_takes_only_the_flawless_win(day, latecomer):
    rows = latecomer.get(f"deals/{SEED}/leaderboard").json()["rows"]
    assert [(row["rank"], row["player"], row["lives"]) for row in rows] == [
        (1, "cy", 3),
        (2, "dee", None),
    ]
    standings = [who.get(f"games/{who.game.id}/standing").json() for who in (*day, latecomer)]
    assert [standing["rank"] for standing in standings] == [3, 2, 1, 2]


def test_only_leaderboards_with_lives_say_which_wins_count(client):
    def says_so(kind):
        return "won with all three" in client.get(f"/leaderboard/?kind={kind}&by=wins").text

    assert [says_so(kind) for kind in ("daily", "race", "fair")] == [True, True, False]


def test_a_profile_counts_a_win_with_a_life_lost_apart(day):
    bobs, cys = (day[2].http.get(f"/players/{name}/") for name in ("bob", "cy"))
    figures = [story_of(page)["record"] for page in (bobs, cys)]
    assert [(it.wins, it.best_streak, it.best_ms) for it in figures] == [
        (1, 0, None),
        (1, 1, day[2].game.time_ms),
    ]
    assert "Ranked win 1 1 with lives lost" in text_of(bobs)
    assert hearts_on(cys) == [3]


def test_head_to_head_counts_lives_and_leaves_out_other_rules(day, latecomer):
    page = day[2].http.get("/players/bob/")
    assert "You did better 1 Level 0 You did worse 0" in text_of(page)
    assert (hearts_on(page), rows_of(page)[-1].startswith("Daily deal")) == ([2, 3, 2], True)
    assert latecomer.http.get("/players/bob/").context["duel"].latest == []
