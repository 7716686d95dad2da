import csv
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.accounts.services import delete_account
from game.core.days import today
from game.core.hooks import clean_up, faults
from game.models import Entrant, Entry, Game, Heartbeat, Player, Tournament
from game.moderation.services import set_barred
from game.play import downtime
from game.play.deadlines import settle_due
from tests.support.games import send, start
from tests.support.groups import close, club_of, enter, score, tournament_of
from tests.support.reading import text_of

pytestmark = pytest.mark.django_db


def leaderboard(who, tournament):
    rows = who.get(f"tournaments/{tournament['id']}").json()["rows"]
    assert list(faults()) == []
    return [(row["rank"], row["player"], row["points"], row["played"]) for row in rows]


def test_ties_a_late_entrant_and_the_close_give_a_right_leaderboard(people):
    ada, bob, cy = people
    cup = tournament_of(ada)
    assert (cup["status"], cup["seeds"], cup["rows"]) == ("running", None, [])
    first = score(ada, cup, 10)
    assert leaderboard(ada, cup) == [(1, "ada", 0, 1)]
    score(bob, cup, 10)
    unfinished = enter(cy, cup)
    assert leaderboard(cy, cup) == [(1, "ada", 3, 1), (1, "bob", 3, 1), (3, "cy", 0, 0)]
    score(bob, cup, 0)
    assert leaderboard(cy, cup) == [(1, "bob", 7, 2), (2, "ada", 3, 1), (3, "cy", 0, 0)]
    assert enter(bob, cup)["code"] == "illegal"
    assert ada.get(f"games/{first.id}/analysis").status_code == 403

    close(cup)
    assert leaderboard(cy, cup) == [(1, "bob", 7, 2), (2, "ada", 3, 1), (3, "cy", 0, 1)]
    over = cy.get(f"tournaments/{cup['id']}").json()
    assert (over["status"], over["seeds"][0], len(over["seeds"])) == ("finished", first.seed, 2)
    assert cy.get(f"games/{unfinished['id']}").json()["result"]["outcome"] == "resigned"
    assert ada.get(f"games/{first.id}/analysis").status_code == 200
    assert enter(ada, cup)["code"] == "illegal"
    assert "Evening Cup has its result" in text_of(cy.http.get("/notices/"))
    assert not Entry.objects.exists()

    file = ada.http.get(f"/tournaments/{cup['id']}/results.csv").content.decode("utf-8-sig")
    rows = list(csv.DictReader(file.splitlines()))
    assert [(row["player"], row["points_2"], row["score_2"]) for row in rows] == [
        ("bob", "4", "0"),
        ("ada", "0", ""),
        ("cy", "0", ""),
    ]
    beside = cy.http.get(f"/tournaments/{cup['id']}/1/ada/", follow=True)
    assert beside.redirect_chain == [(f"/compare/{unfinished['id']}/{first.id}/", 302)]
    assert beside.context["parted"] == 1


def test_a_barred_or_deleted_account_is_nobodys_rival(people):
    ada, bob, cy = people
    cup = tournament_of(bob, deals=1)
    for who, points in zip(people, (20, 30, 5), strict=True):
        score(who, cup, points)
    assert leaderboard(ada, cup) == [(1, "bob", 4, 1), (2, "ada", 2, 1), (3, "cy", 0, 1)]
    set_barred(player=Player.objects.get(name="cy"), barred=True)
    assert leaderboard(cy, cup) == [(1, "bob", 2, 1), (2, "ada", 0, 1)]
    set_barred(player=Player.objects.get(name="cy"), barred=False)
    delete_account(player=Player.objects.get(name="bob"))
    assert leaderboard(ada, cup) == [(1, "ada", 2, 1), (2, "cy", 0, 1)]


def test_a_game_is_open_to_those_with_a_result_on_its_deal(people, client):
    ada, bob, cy = people
    cup = tournament_of(ada)
    first, second = score(ada, cup, 5), score(ada, cup, 5)
    score(bob, cup, 0), enter(bob, cup), enter(cy, cup)
    seen = [[it.get(f"games/{game.id}").status_code for game in (first, second)] for it in people]
    assert seen == [[200, 200], [200, 403], [403, 403]]
    assert client.get(f"/games/{first.id}/").status_code == 403
    assert bob.http.get(f"/challenges/{first.id}/").status_code == 403
    close(cup)
    assert client.get(f"/api/v1/games/{second.id}").json()["seed"] == second.seed


def test_a_tournament_ends_no_other_game_and_gives_the_open_one_again(people):
    ada = people[0]
    own = start(ada.viewer)
    send(ada.viewer, own, own.position.legal_moves[0])
    one, other = tournament_of(ada), tournament_of(ada)
    ids = [enter(ada, cup)["id"] for cup in (one, other, one)]
    assert ids[0] == ids[2] != ids[1]
    assert Game.objects.filter(outcome="").count() == 3


def test_a_clubs_tournament_is_for_its_members_and_outlives_the_club(people, client):
    ada, bob, cy = people
    club = club_of(ada, bob)
    cup = tournament_of(ada, club=club["id"])
    route = f"tournaments/{cup['id']}"
    assert cy.post("tournaments", {"name": "Mine", "club": club["id"]}).status_code == 403
    assert [cy.get(route).status_code, cy.post(f"{route}/games").status_code] == [403, 403]
    pages = [cy.http.get("/tournaments/"), client.get(f"/{route}/"), cy.http.get(f"/{route}/")]
    assert not any("Evening Cup" in page.text or "Tuesday" in page.text for page in pages)
    assert "Evening Cup has started" in text_of(bob.http.get("/notices/"))

    score(ada, cup, 5), score(bob, cup, 20)
    bob.post(f"clubs/{club['id']}/leave")
    assert bob.post(f"{route}/games").status_code == 403
    assert "Evening Cup" not in bob.http.get("/notices/").text
    assert leaderboard(ada, cup) == [(1, "bob", 2, 1), (2, "ada", 0, 1)]
    ada.post(f"clubs/{club['id']}/leave")
    assert [who.get(route).status_code for who in people] == [200, 200, 403]


def test_a_later_start_is_waited_for_and_then_told(people, monkeypatch):
    ada, bob, _ = people
    later = timezone.now() + timedelta(days=2)
    cup = tournament_of(ada, starts_at=later.isoformat())
    assert (cup["status"], enter(ada, cup)["code"]) == ("waiting", "illegal")
    for _ in range(2):
        bob.http.post(f"/tournaments/{cup['id']}/play/", {"remind": ""})
    assert [who.http.get("/stamp/").json()["notices"] for who in people] == [0, 0, 0]
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert [who.http.get("/stamp/").json()["notices"] for who in people] == [1, 1, 0]
    assert enter(bob, cup)["kind"] == "tournament"


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"deals": 21}, "deals"),
        ({"rules": "easy"}, "Expected: lives, classic."),
        ({"minutes": 9}, "minutes"),
        ({"minutes": 20161}, "minutes"),
        ({"starts_at": "2026-03-01T12:00:00"}, "starts_at"),
        ({"starts_at": "2020-03-01T12:00:00Z"}, "in the past"),
        ({"starts_at": "9999-12-31T23:59:00-12:00"}, "90 days"),
        ({"name": "x" * 41}, "has 41"),
        ({"name": "K1ngsite cup".replace("1", "\u0456")}, "kept for the site"),
        ({"name": "Ev\u0435ning Cup"}, "looks too much like"),
        ({"name": "Weekly tournament, week 7"}, "kept for the site"),
        ({"name": "wochenturnier, woche 53"}, "kept for the site"),
        ({"name": "a\x00b"}, "U+0000"),
    ],
)
def test_a_bad_option_is_refused_by_name(people, options, named):
    tournament_of(people[1])
    refusal = people[0].post("tournaments", {"name": "Cup", **options}).json()
    assert (refusal["code"], named in refusal["message"]) == ("malformed", True)
    assert Tournament.objects.count() == 1


def test_the_weekly_one_is_stored_by_its_first_entrant(people, client):
    ada, bob, _ = people
    [weekly] = client.get("/api/v1/tournaments").json()["tournaments"]
    assert weekly["name"] == f"Weekly tournament, week {today().isocalendar().week}"
    assert client.get(f"/tournaments/{weekly['id']}/").status_code == 200
    assert client.post(f"/tournaments/{weekly['id']}/play/").status_code == 403
    assert not Tournament.objects.exists()
    assert enter(ada, weekly)["seal"] == enter(bob, weekly)["seal"]
    assert len(ada.get("tournaments").json()["tournaments"]) == 1
    assert Tournament.objects.get().deals == 5


def test_one_that_nobody_entered_is_not_listed_and_then_deleted(people):
    close(cup := tournament_of(people[0]))
    assert "Evening Cup" not in people[0].http.get("/tournaments/").text
    day_ago = timezone.now() - timedelta(days=1)
    Tournament.objects.update(starts_at=day_ago - timedelta(hours=1), ends_at=day_ago)
    clean_up()
    assert people[0].get(f"tournaments/{cup['id']}").status_code == 404


def test_an_outage_across_the_close_gives_the_time_back(people, monkeypatch):
    ada, bob, _ = people
    cup = tournament_of(ada, minutes=30)
    game, began = Game.objects.get(pk=enter(ada, cup)["id"]), timezone.now()
    Heartbeat.objects.create(pk=1, at=began + timedelta(minutes=20))
    monkeypatch.setattr(timezone, "now", lambda: began + timedelta(hours=5))
    assert enter(bob, cup)["version"] == 0
    downtime.beat(), settle_due()
    left = Tournament.objects.get().ends_at - timezone.now()
    assert round(left / timedelta(minutes=1)) == 10
    assert send(ada.viewer, game, game.position.legal_moves[0]).result is None


def test_verify_finds_wrong_points(people):
    score(people[0], cup := tournament_of(people[0]), 5)
    Entrant.objects.update(scores="A")
    assert list(faults()) == [f"tournament {cup['id']}: its standings differ from a recount"]


def test_the_standings_take_as_many_queries_for_a_crowd_and_ranks_reach_across_pages(people):
    ada = people[0]
    score(ada, cup := tournament_of(ada), 0)

    def read(page):
        with CaptureQueriesContext(connection) as queries:
            return ada.get(f"tournaments/{cup['id']}", page=page).json(), len(queries)

    few = read(1)[1]
    crowd = Player.objects.bulk_create(Player(username=f"p{n}", name=f"p{n}") for n in range(60))
    Entrant.objects.bulk_create(
        Entrant(tournament_id=cup["id"], player=p, scores="Z") for p in crowd
    )
    (first, many), (second, _) = read(1), read(2)
    assert (many, first["more"], first["me"]["rank"], first["entrants"]) == (few, True, 61, 61)
    assert [row["rank"] for row in second["rows"]] == [1] * 10 + [61]


def test_a_form_that_is_sent_twice_makes_one_and_a_wrong_one_keeps_what_was_typed(people):
    http, form = people[0].http, {"name": "<b>Cup</b> & co", "deals": "2", "minutes": "180"}
    assert http.post("/tournaments/", form).url == http.post("/tournaments/", form).url
    page = http.get(f"/tournaments/{Tournament.objects.get().id}/")
    assert "<b>Cup" not in page.text
    assert "&lt;b&gt;Cup&lt;/b&gt; &amp; co" in page.text
    again = http.post("/tournaments/", form | {"name": "My cup", "deals": "0"})
    assert (again.status_code, 'value="My cup"' in again.text) == (400, True)


@pytest.mark.parametrize("form", [{}, {"name": " ", "deals": "2"}], ids=["button", "blank name"])
def test_one_without_a_name_is_titled_in_each_readers_language(people, form):
    ada = people[0]
    german = {"Accept-Language": "de"}
    url = ada.http.post("/tournaments/", {"club": club_of(ada)["id"], **form}, headers=german).url
    assert "Turnier vom" in ada.http.get(url, headers=german).text
    assert f"Tournament of {today():%B} {today().day}" in ada.http.get(url).text


def test_without_scripts_a_start_is_read_in_the_sites_time_zone(people, settings):
    settings.TIME_ZONE, day = "Asia/Tokyo", today() + timedelta(days=5)
    assert "in the time zone Asia/Tokyo" in people[0].http.get("/tournaments/").text
    people[0].http.post("/tournaments/", {"name": "Cup", "local_start": f"{day}T19:30"})
    assert Tournament.objects.get().starts_at.isoformat() == f"{day}T10:30:00+00:00"


@pytest.mark.parametrize(
    ("field", "value", "told"),
    [
        ("deals", "many", "1 to 20 deals"),
        ("rules", "easy", "three lives or the classic rules"),
        ("minutes", "5", "10 minutes to 14 days"),
        ("local_start", "soon", "Give a day and a time"),
        ("starts_at", "soon", "Give a day and a time"),
        ("local_start", "2020-01-01T12:00", "in the past"),
        ("club", "AAAAAAAAAAAA", "no longer a member"),
    ],
)
def test_the_form_says_in_words_what_is_wrong(people, field, value, told):
    page = people[0].http.post("/tournaments/", {"name": "Cup", field: value})
    assert (page.status_code, told in text_of(page), "_" in text_of(page)) == (400, True, False)
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(("rules", "enough"), [("classic", 1), ("lives", 52)])
def test_a_medal_takes_a_score_and_with_lives_a_win(people, rules, enough):
    ada, bob, _ = people
    score(ada, cup := tournament_of(ada, rules=rules), enough // 2)
    assert "medal" not in ada.http.get(f"/tournaments/{cup['id']}/").text
    score(bob, cup, enough)
    assert ada.http.get(f"/tournaments/{cup['id']}/").text.count('class="medal') == 1
