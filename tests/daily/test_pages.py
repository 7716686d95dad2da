import re

import pytest

from game.models import Game
from game.play.deadlines import settle_due
from tests.daily.days import SEED, classic_day, line, played
from tests.plays import WON
from tests.support.client import sign_up
from tests.support.games import account, send
from tests.support.reading import client_of, link, rows_of, text_of

pytestmark = pytest.mark.usefixtures("march")


def test_the_api_starts_one_game_for_an_account_and_none_for_a_guest(client):
    own = client_of(account())
    answers = [
        asker.post("/api/v1/games", {"kind": "daily"}, content_type="application/json")
        for asker in (own, own, client)
    ]
    assert [answer.status_code for answer in answers] == [201, 200, 403]
    assert answers[0].json() == answers[1].json()


def test_a_warm_up_stops_asking_for_an_account_once_there_is_one(client):
    address = client.post("/games/", {"kind": "warmup"}).url
    assert "that takes an account" in text_of(client.get(address))
    sign_up(client, "ada")
    page = text_of(client.get(address))
    assert "that takes an account" not in page
    assert "Not ranked: begun as a guest" in page


def test_the_leaderboard_ranks_by_score_and_links_replays_only_for_those_who_may_see_them(client):
    ada, bob = account(), account("bob")
    played(bob, "resign")
    game = played(ada, *line(3))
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


def test_after_midnight_the_page_offers_to_finish_yesterdays_game_first(march):
    ada = account()
    march(10, 23)
    game = played(ada)
    march(11, 0)
    own = client_of(ada)
    assert link(own.get("/daily/"), "Finish it first") == f"/games/{game.id}/"
    assert link(own.get("/daily/?day=2026-03-10"), "Resume your game") == f"/games/{game.id}/"


def test_the_api_says_which_rules_a_day_has(client):
    classic_day(8)
    days = [client.get(f"/api/v1/daily?day=2026-03-{day:02}").json() for day in (8, 9, 10)]
    assert [day["rules"] for day in days] == ["classic", None, "lives"]


def test_someone_who_is_out_gets_no_medal_even_in_first_place(client):
    played(account(), *line(None))
    assert rows_of(page := client.get("/daily/"))[0].startswith("1 ada")
    assert "medal" not in page.text
    played(account("bob"), *line(1))
    assert client.get("/daily/").text.count('class="medal') == 1


def test_a_past_day_can_be_practised_with_its_lives_only_once_it_is_closed(client, march):
    played(account(), "resign")
    march(11, 0)
    settle_due()
    assert SEED not in client.get("/daily/?day=2026-03-10").text
    sealed, unknown = (client.post("/daily/practice/", {"seed": it}) for it in (SEED, "other"))
    assert sealed.status_code == unknown.status_code == 404
    assert "No past day had this deal." in text_of(sealed)
    assert client.post("/daily/practice/").status_code == 400
    assert Game.objects.count() == 1

    march(14)
    settle_due()
    page = client.get(link(client.get("/daily/"), "10"))
    assert f'name="seed" value="{SEED}"' in page.text
    assert rows_of(page)[0].startswith("1 ada")
    state = client.post("/daily/practice/", {"seed": SEED}, follow=True).context["state"]
    assert (state.kind, state.seed, state.lives, state.version) == ("practice", SEED, 3, 0)
    assert "Nobody played on this day" in text_of(client.get("/daily/?day=2026-03-12"))


def test_a_classic_day_keeps_its_words_and_is_practised_as_a_chosen_deal(client, march):
    classic_day(10)
    assert "one try, and it can be won" in text_of(client.get("/"))
    played(ada := account(), *WON["steps"])
    page = client_of(ada).get("/daily/")
    assert "Won! 52 of 52 · 0:00" in text_of(page)
    assert "You scored 52 of 52 in 0:00." in text_of(client_of(ada).get("/"))
    assert 'class="lives"' not in page.text
    march(12)
    settle_due()
    state = client.post("/daily/practice/", {"seed": WON["seed"]}, follow=True).context["state"]
    assert (state.kind, state.rules) == ("seed", "classic")


def test_the_page_has_one_main_action_at_each_stage(client, march):
    own = client_of(ada := account())

    def main_actions(visitor, query=""):
        page = visitor.get(f"/daily/{query}").text.split("<main")[1]
        return re.findall(r'class="button primary[^>]*>([^<]*)', page)

    assert main_actions(client) == ["Play a warm-up deal"]
    assert main_actions(own) == ["Play today’s deal"]
    game = played(ada)
    assert main_actions(own) == ["Resume your game"]
    send(ada, game, "resign")
    assert main_actions(own) == ["Share the result"]
    assert link(own.get("/daily/"), "Your game and its analysis") == f"/games/{game.id}/#analysis"
    march(12)
    settle_due()
    assert main_actions(own, "?day=2026-03-10") == ["Practise this deal"]


def test_the_home_page_tells_each_result_as_it_was_and_then_counts_down(client):
    assert "one try, three lives." in text_of(client.get("/"))
    sentences = {
        "Flawless! You won in 0:00.": line(3),
        "You won in 0:00, with 1 life left.": line(1),
        "You won in 0:00, with no life left.": line(0),
        "You were out at {} of 52.": line(None),
        "You stopped at 0 of 52.": ["resign"],
        "You took help at {} of 52.": [*line(3)[:2], "undo"],
        "Your game is waiting for you.": line(3)[:1],
    }
    for number, (sentence, steps) in enumerate(sentences.items()):
        game = played(viewer := account(f"player{number}"), *steps)
        page = text_of(client_of(viewer).get("/"))
        assert sentence.format(game.score) in page
        assert ("Next deal in 12:00:00" in page) == bool(game.outcome)


def test_the_result_card_has_a_verdict_and_the_streak(march):
    def card(viewer):
        page = client_of(viewer).get("/daily/").text
        return text_of(re.search(r'(?s)<section id="result".*?</section>', page)[0])

    verdicts = {"Flawless!": line(3), "Won!": line(1), "Out": line(None), "Stopped": ["resign"]}
    for number, (verdict, steps) in enumerate(verdicts.items()):
        played(viewer := account(f"player{number}"), *steps)
        assert card(viewer).startswith(verdict)
    played(ada := account(), *line(3))
    assert "in a row" not in card(ada)
    march(11)
    assert 'id="result"' not in client_of(ada).get("/daily/").text
    send(ada, played(ada), "resign")
    assert "2 days in a row" in card(ada)
