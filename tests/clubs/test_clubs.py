import re
from datetime import timedelta

import pytest
from django.contrib.staticfiles import finders
from django.utils import timezone

from game.accounts.export import account_data
from game.accounts.services import delete_account
from game.core.days import today
from game.core.hooks import faults
from game.engine.players import Strength
from game.models import Club, Daily, Game, Member, Player, Race
from tests.plays import WON
from tests.support.games import play, play_dealt, review_all
from tests.support.groups import club_of, manage
from tests.support.reading import link, text_of

pytestmark = pytest.mark.django_db


def read(who, club):
    return who.get(f"clubs/{club['id']}").json()


def test_nothing_of_a_club_reaches_a_stranger(people, client):
    ada, bob, cy = people
    club = club_of(ada, bob, bob)
    assert (club["members"], club["owner"]) == (["ada", "bob"], "ada")
    routes = [f"clubs/{club['id']}", f"clubs/{club['id']}/league"]
    leaderboards = ["leaderboard", "skill", "ratings", "daily/leaderboard", "deals/1/leaderboard"]
    paths = [
        f"/api/v1/{route}" for route in routes + [f"{it}?club={club['id']}" for it in leaderboards]
    ]
    paths += [f"/clubs/{club['id']}/", f"/clubs/{club['id']}/members/"]
    pages = ("leaderboard/?", "leaderboard/?by=rating&", "daily/?")
    paths += [f"/{page}club={club['id']}" for page in pages]
    for path in paths:
        assert [it.get(path).status_code for it in (bob.http, cy.http, client)] == [200, 403, 403]
    assert cy.post(f"clubs/{club['id']}/join", {"invite": "A" * 12}).status_code == 403
    invitation = f"/clubs/{club['id']}/join/{club['invite']}/"
    assert "Tuesday" not in client.get(invitation).text
    assert "Tuesday" in cy.http.get(invitation).text


def test_only_the_owner_runs_it(people):
    ada, bob, cy = people
    club = club_of(*people)
    for form in (
        {"name": "Ours"},
        {"renew": ""},
        {"remove": "cy"},
        {"heir": "bob"},
        {"delete": ""},
    ):
        assert "Only the club’s owner" in bob.http.get(manage(bob, club, **form).url).text
    manage(ada, club, name="  Café\u200b   Royal 👩‍👧 ")
    manage(ada, club, remove="CY")
    assert cy.post(f"clubs/{club['id']}/join", {"invite": club["invite"]}).status_code == 403
    assert [manage(ada, club, heir="bob").status_code for _ in range(2)] == [302, 302]
    now = read(ada, club)
    assert (now["name"], now["owner"], now["members"]) == ("Café Royal 👩‍👧", "bob", ["ada", "bob"])
    assert "no member of this club" in bob.http.get(manage(bob, club, heir="cy").url).text
    assert read(bob, club)["owner"] == "bob"
    assert [manage(bob, club, delete="").url for _ in range(2)] == ["/clubs/"] * 2
    assert not Club.objects.exists()


def test_it_outlives_its_owners_account_and_goes_with_its_last_member(people):
    ada, bob, cy = people
    club = club_of(*people)
    ada.post("players/bob/follow")
    exported = account_data(Player.objects.get(name="ada"))
    assert (exported["clubs"][0]["name"], exported["following"]) == ("Tuesday Club", ["bob"])
    delete_account(player=Player.objects.get(name="ada"))
    assert read(cy, club)["owner"] == "bob"
    assert list(faults()) == []
    Member.objects.update(owns=False)
    assert list(faults()) == [f"club {club['id']}: it has no owner"]
    for who in (bob, cy):
        assert who.post(f"clubs/{club['id']}/leave").json() == {"clubs": []}
    assert not Club.objects.exists()


def test_a_full_club_refuses(people, monkeypatch):
    monkeypatch.setattr(Club, "MOST_MEMBERS", 2)
    assert "full" in club_of(*people)["message"]


def test_the_league_and_the_leaderboards_are_among_the_members(people):
    ada, bob, cy = people
    club = club_of(ada, bob)
    for who, moves in zip(people, (30, 3, None), strict=True):
        play_dealt(
            who.viewer, Strength.MASTER, *["resign"] * bool(moves), moves=moves, kind="daily"
        )
    review_all()
    league = bob.get(f"clubs/{club['id']}/league").json()
    assert [(row["player"], row["points"]) for row in league["rows"]] == [("ada", 2), ("bob", 0)]
    assert league["rows"][0]["deal_points"][today().weekday()] == 2
    todays = bob.get("daily/leaderboard", club=club["id"]).json()["rows"]
    assert [(row["rank"], row["player"]) for row in todays] == [(1, "ada"), (2, "bob")]
    assert "Rank 1 ada 2 points" in text_of(bob.http.get(f"/clubs/{club['id']}/"))
    for week in ("2026-W54", "soon", "0001-W01"):
        assert "2026-W09" in bob.get(f"clubs/{club['id']}/league", week=week).json()["message"]

    # A week later, a newcomer who did better then does not take it from its winner.
    then, week_ago = today() - timedelta(weeks=1), timezone.now() - timedelta(weeks=1)
    Game.objects.update(daily=Daily.objects.create(day=then, seed="then", closes_at=week_ago))
    Club.objects.update(created_at=week_ago), Member.objects.update(joined_at=week_ago)
    cy.post(f"clubs/{club['id']}/join", {"invite": club["invite"]})
    page = cy.http.get(f"/clubs/{club['id']}/")
    assert f"other leaderboards ada Week {then.isocalendar().week}" in text_of(page)
    assert cy.get(f"clubs/{club['id']}/league", week=f"{then:%G-w%V}").json()["entrants"] == 2


def test_a_clubs_race_is_one_tap_and_is_told_once(people):
    ada, bob, cy = people
    club = club_of(ada, bob)
    urls = {who.http.post(f"/clubs/{club['id']}/race/").url for who in (ada, ada, bob)}
    assert urls == {f"/races/{Race.objects.get(listed=False).id}/"}
    assert [who.http.get("/stamp/").json()["notices"] for who in people] == [0, 1, 0]
    assert f'href="{min(urls)}">To the race' in bob.http.get(f"/clubs/{club['id']}/").text
    assert link(bob.http.get("/notices/"), "Your club has opened a race") in urls
    assert bob.http.get("/stamp/").json()["notices"] == 0
    assert cy.http.post(f"/clubs/{club['id']}/race/").status_code == 403


def test_home_and_tv_follow_those_who_do_not_hide(people, client):
    ada, _, cy = people
    club_of(ada, cy)
    games = [play(who.viewer, WON, steps=3) for who in people]

    def circle():
        return [line.player for line in ada.http.get("/").context["playing"]]

    assert circle() == ["cy"]
    assert [ada.post("players/BOB/follow").json() for _ in range(2)] == [{"following": True}] * 2
    assert ada.post("players/ada/follow").json()["code"] == "illegal"
    assert circle() == ["bob", "cy"]
    on_air = {"game": games[2].id, "race": None, "locked": False}
    assert client.get("/api/v1/players/cy/game").json() == on_air
    Player.objects.filter(name="cy").update(listed=False)
    ada.http.post("/players/bob/follow/", {"unfollow": ""})
    assert circle() == []
    assert client.get("/api/v1/players/cy/game").json() == on_air | {"game": None}
    assert client.get("/tv/?player=nobody").status_code == 404


def test_a_clubs_button_starts_one_tournament_which_its_maker_can_call_off(people):
    ada, bob, _ = people
    form = {"club": club_of(ada, bob)["id"]}
    (url,) = {who.http.post("/tournaments/", form).url for who in (ada, ada, bob)}
    assert "Only its maker" in bob.http.post(f"{url}play/", {"cancel": ""}, follow=True).text
    assert [ada.http.post(f"{url}play/", {"cancel": ""}).url for _ in range(2)] == [
        "/tournaments/"
    ] * 2
    assert bob.http.get("/stamp/").json()["notices"] == 0
    url = ada.http.post("/tournaments/", form | {"csrfmiddlewaretoken": "another"}).url
    bob.http.post(f"{url}play/")
    assert ada.http.post(f"{url}play/", {"cancel": ""}).url == url


def test_each_kind_of_link_has_a_preview_of_its_own(people, client):
    ada = people[0]
    club, game = club_of(ada), play(ada.viewer, WON)
    cup = ada.post("tournaments", {"name": "Secret Cup", "club": club["id"]}).json()
    Player.objects.update(listed=False)
    paths = [f"/games/{game.id}/", f"/challenges/{game.id}/", f"/tournaments/{cup['id']}/", "/"]
    paths.append(f"/clubs/{club['id']}/join/{club['invite']}/")
    previews = [
        re.findall(r'property="og:(?:title|image)" content="([^"]*)"', client.get(path).text)
        for path in paths
    ]
    titles, pictures = zip(*previews, strict=True)
    # A hidden player's game has the site's picture.
    assert pictures[0] == pictures[3]
    assert (len(set(titles)), len(set(pictures))) == (5, 4)
    assert not re.search("ada|Secret|Tuesday", str(previews))
    assert all(finders.find(picture.partition("/static/")[2]) for picture in pictures)
