"""A club's week and a tournament stay as they ended, whoever goes or comes afterwards."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.export import account_data
from game.accounts.services import delete_account
from game.core.days import today
from game.core.hooks import clean_up, faults
from game.engine.players import Strength
from game.models import Club, Daily, Entrant, Game, KeptPlace, Member, Player, Tournament
from game.moderation.services import set_barred, void_result
from tests.support.games import play_dealt
from tests.support.groups import close, club_of, score, tournament_of
from tests.support.reading import text_of

pytestmark = pytest.mark.django_db

LAST_WEEK = timedelta(weeks=1)


@pytest.fixture
def club(people):
    """Last week, bob won its league before cy and ada."""
    club = club_of(*people)
    for who, moves in zip(people, (1, 45, 25), strict=True):
        play_dealt(who.viewer, Strength.MASTER, "resign", moves=moves, kind="daily")
    then = timezone.now() - LAST_WEEK
    day = Daily.objects.create(day=today() - LAST_WEEK, seed="then", closes_at=then)
    Game.objects.update(daily=day, ranked=False)
    for player in Player.objects.all():
        set_barred(player=player, barred=False)
    Club.objects.update(created_at=then), Member.objects.update(joined_at=then)
    return club


def places(who, route, **query):
    assert list(faults()) == []
    rows = who.get(route, **query).json()["rows"]
    return [(row["rank"], row["player"], row["points"]) for row in rows]


def last_week(who, club):
    return places(who, f"clubs/{club['id']}/league", week=f"{today() - LAST_WEEK:%G-W%V}")


def bob():
    return Player.objects.get(name="bob")


def leaves(people, club):
    people[1].post(f"clubs/{club['id']}/leave")


def is_removed(people, club):
    people[0].http.post(f"/clubs/{club['id']}/members/", {"remove": "bob"})


def is_barred(people, club):
    set_barred(player=bob(), barred=True)


def is_deleted(people, club):
    delete_account(player=bob())


def rejoins(people, club):
    invite = people[0].get(f"clubs/{club['id']}").json()["invite"]
    people[1].post(f"clubs/{club['id']}/join", {"invite": invite})


def is_put_back(people, club):
    set_barred(player=bob(), barred=False)


@pytest.mark.parametrize(
    ("events", "name"),
    [
        ([leaves], None),
        ([is_removed], None),
        ([is_barred], None),
        ([is_deleted], None),
        ([leaves, is_deleted], None),
        ([is_barred, leaves, is_deleted], None),
        ([leaves, rejoins], "bob"),
        ([is_removed, rejoins, leaves, rejoins], "bob"),
        ([is_barred, is_put_back], "bob"),
    ],
    ids=lambda it: ", ".join(event.__name__ for event in it) if isinstance(it, list) else "",
)
def test_a_weeks_winner_keeps_the_place(people, club, events, name):
    ada = people[0]
    assert last_week(ada, club) == [(1, "bob", 4), (2, "cy", 2), (3, "ada", 0)]
    for event in events:
        event(people, club)
    assert last_week(ada, club) == [(1, name, 4), (2, "cy", 2), (3, "ada", 0)]
    page = text_of(ada.http.get(f"/clubs/{club['id']}/"))
    assert f"other leaderboards {name or 'Former member'} Week" in page


def test_a_week_that_ended_while_someone_was_away_does_not_gain_them(people, club):
    ada = people[0]
    Member.objects.filter(player=bob()).update(joined_at=timezone.now())
    for event in (leaves, rejoins, is_deleted):
        event(people, club)
        assert last_week(ada, club) == [(1, "cy", 2), (2, "ada", 0)]


def test_the_running_week_forgets_whoever_leaves(people):
    ada, bob, _ = people
    club = club_of(ada, bob)
    for who in (ada, bob):
        play_dealt(who.viewer, Strength.MASTER, "resign", moves=1, kind="daily")
    leaves(people, club)
    assert places(ada, f"clubs/{club['id']}/league") == [(1, "ada", 0)]


def test_voiding_a_game_corrects_a_week_also_after_its_player_has_left(people, club):
    leaves(people, club)
    void_result(game=bob().games.get())
    assert last_week(people[0], club) == [(1, "cy", 2), (2, "ada", 0)]


def test_a_kept_place_is_exported_verified_and_deleted_with_its_club(people, club):
    leaves(people, club)
    [place] = account_data(bob())["past_weeks"]
    assert (place["club"], place["monday"].weekday()) == (club["id"], 0)
    KeptPlace.objects.update(monday=place["monday"] + LAST_WEEK)
    assert ["is in no ended week" in fault for fault in faults()] == [True]
    people[0].http.post(f"/clubs/{club['id']}/members/", {"delete": ""})
    assert not KeptPlace.objects.exists()


@pytest.fixture
def cup(people):
    """Closed, and won by bob before cy and ada."""
    cup = tournament_of(people[1], deals=1)
    for who, points in zip(people, (5, 30, 20), strict=True):
        score(who, cup, points)
    close(cup)
    return cup


@pytest.mark.parametrize("events", [[is_deleted], [is_barred], [is_barred, is_deleted]])
def test_a_tournaments_winner_keeps_the_place(people, cup, events, client):
    route = f"tournaments/{cup['id']}"
    for event in events:
        event(people, None)
    assert places(people[0], route) == [(1, None, 4), (2, "cy", 2), (3, "ada", 0)]
    assert client.get(f"/api/v1/{route}").json()["me"] is None
    page, file = (client.get(f"/{route}/{part}") for part in ("", "results.csv"))
    assert "Rank 1 Former entrant 4 points" in text_of(page)
    assert ("/bob/" in page.text, "bob" in file.text) == (False, False)


def test_whoever_was_barred_at_the_close_gains_no_place_by_being_deleted(people):
    cup = tournament_of(people[0], deals=1)
    for who, points in zip(people, (5, 30, 20), strict=True):
        score(who, cup, points)
    is_barred(people, None), close(cup), is_deleted(people, None)
    assert places(people[0], f"tournaments/{cup['id']}") == [(1, "cy", 2), (2, "ada", 0)]


def test_a_deleted_clubs_tournament_goes_with_its_last_entrant(people, cup):
    Tournament.objects.update(private=True)
    for player in Player.objects.all():
        while clean_up():
            pass
        assert Entrant.objects.count() == 3
        delete_account(player=player)
    while clean_up():
        pass
    assert not Tournament.objects.exists()
