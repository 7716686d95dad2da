"""A club's races, tournaments and notices, for members who come, go and come back."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.services import delete_account
from game.core.hooks import faults
from game.models import Club, Game, Member, Player, Race, Racer
from game.moderation.services import set_locked
from game.play.deadlines import settle_due
from tests.support.games import send
from tests.support.groups import club_of, enter, manage, tournament_of
from tests.support.races import dealt
from tests.support.reading import link, text_of

pytestmark = pytest.mark.django_db


def join(who, club):
    invite = Club.objects.get(pk=club["id"]).invite
    assert who.post(f"clubs/{club['id']}/join", {"invite": invite}).status_code == 200


def race_in(club, maker, *rivals):
    race = Race.objects.get(pk=maker.http.post(f"/clubs/{club['id']}/race/").url.split("/")[2])
    for rival in rivals:
        assert rival.post(f"races/{race.id}/join").status_code == 200
    return race


def move(who, game):
    game.refresh_from_db()
    send(who.viewer, game, game.position.legal_moves[0])


def news(who):
    return text_of(who.http.get("/notices/"))


def test_each_club_has_its_own_race_and_takes_over_no_personal_one(people):
    ada = people[0]
    personal = ada.post("races", {"listed": False}).json()["id"]
    clubs = [club_of(ada, name=name) for name in ("Home", "Office")]
    races = [race_in(club, ada) for club in clubs]
    assert [race.club_id for race in races] == [club["id"] for club in clubs]
    assert Race.objects.get(pk=personal).club is None
    ada.post(f"races/{personal}/leave")
    assert ada.post("races", {"listed": False}).status_code == 201


def test_a_removed_member_loses_the_seat_and_cannot_take_it_again(people):
    ada, bob, _ = people
    race = race_in(club := club_of(ada, bob), ada, bob)
    manage(ada, club, remove="bob")
    assert [racer["player"] for racer in ada.get(f"races/{race.id}").json()["racers"]] == ["ada"]
    assert bob.post(f"races/{race.id}/join").json()["code"] == "forbidden"
    page = text_of(bob.http.get(f"/races/{race.id}/"))
    assert ("for a club’s members" in page, "Join the race" in page) == (True, False)


@pytest.mark.parametrize(("goes", "is_rated"), [("remove", False), ("leave", True)])
def test_whoever_goes_during_a_race_is_out_of_it_and_of_its_rematch(people, goes, is_rated):
    ada, bob, _ = people
    race = race_in(club := club_of(ada, bob), ada, bob)
    ada.post(f"races/{race.id}/start")
    hers, his = dealt(race)
    move(ada, hers), move(bob, his)
    manage(ada if goes == "remove" else bob, club, **{goes: "bob"})
    assert bob.get(f"games/{his.id}").json()["result"]["outcome"] == "resigned"
    send(ada.viewer, hers, "resign"), settle_due()
    racers = ada.get(f"races/{race.id}").json()["racers"]
    assert [racer["rating_after"] is not None for racer in racers] == [is_rated] * 2
    assert bob.post(f"races/{race.id}/rematch").status_code == 403
    rematch = ada.post(f"races/{race.id}/rematch").json()["id"]
    assert bob.post(f"races/{rematch}/join").status_code == 403
    assert list(faults()) == []


def test_a_removed_members_tournament_game_ends_and_they_go_on_if_they_come_back(people):
    ada, bob, _ = people
    club = club_of(ada, bob)
    ours, open_to_all = tournament_of(ada, club=club["id"]), tournament_of(ada)
    games = [enter(bob, cup)["id"] for cup in (ours, open_to_all)]
    manage(ada, club, remove="bob")
    assert [Game.objects.get(pk=game).outcome for game in games] == ["resigned", ""]
    assert enter(bob, ours)["code"] == "forbidden"
    join(bob, club)
    assert enter(bob, ours)["id"] not in games
    assert list(faults()) == []


def test_a_newcomer_is_told_of_what_is_still_open(people, monkeypatch):
    ada, bob, _ = people
    club, later = club_of(ada), timezone.now() + timedelta(hours=3)
    tournament_of(ada, club=club["id"], name="Now", minutes=10)
    tournament_of(ada, club=club["id"], name="Later", starts_at=later.isoformat())
    race_in(club, ada)
    for _ in range(2):
        bob.post(f"clubs/{club['id']}/leave"), join(bob, club)
        assert bob.http.get("/stamp/").json()["notices"] == 2
        assert all(text in news(bob) for text in ("Now has started", "has opened a race"))
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "Later has started" in news(bob)
    join(cy := people[2], club)
    assert ("Later has started" in news(cy), "Now has" in news(cy)) == (True, False)


def test_a_member_who_is_too_late_for_a_race_can_watch_it_or_open_another(people, monkeypatch):
    ada, bob, cy = people
    monkeypatch.setattr(Race, "MOST_RACERS", 2)
    full = race_in(club := club_of(*people), ada, bob)
    assert "Start a race" in cy.http.get(page := f"/clubs/{club['id']}/").text
    assert race_in(club, cy) != full
    assert f'href="/races/{full.id}/">To the race' in bob.http.get(page).text
    ada.post(f"races/{full.id}/start")
    assert link(cy.http.get(page), "Watch the race") == f"/races/{full.id}/"
    assert Racer.objects.count() == 3


def test_each_new_owner_is_told_and_no_former_one(people):
    ada, bob, cy = people
    club = club_of(*people)

    def told():
        return [who for who in (ada, bob) if "You are now the owner" in news(who)]

    manage(ada, club, heir="bob")
    assert told() == [bob]
    manage(bob, club, heir="cy")
    assert "You are now the owner" in news(cy)
    assert told() == []
    delete_account(player=Player.objects.get(name="cy"))
    assert told() == [ada]


def test_the_members_of_a_large_club_come_fifty_to_a_page(people):
    ada = people[0]
    club = club_of(ada)
    crowd = Player.objects.bulk_create(Player(username=f"p{n}", name=f"p{n}") for n in range(499))
    Member.objects.bulk_create(Member(club_id=club["id"], player=player) for player in crowd)
    path = f"/clubs/{club['id']}/members/"
    pages = [ada.http.get(path, {"page": page}) for page in (1, 10)]
    assert [text_of(page).count("Here since") for page in pages] == [50, 50]
    assert all("500 members" in page.text and "Remove from" in page.text for page in pages)
    assert ada.http.post(f"{path}?page=10", {"remove": "p498"}).url == f"{path}?page=10"


def test_a_locked_out_owner_hands_over_to_the_eldest_who_can_still_log_in(people):
    club = club_of(*people)
    for name in ("bob", "ada"):
        set_locked(player=Player.objects.get(name=name), locked=True)
    assert people[2].get(f"clubs/{club['id']}").json()["owner"] == "cy"


def test_the_owner_can_call_off_what_a_removed_member_had_planned(people):
    ada, bob, cy = people
    cup = tournament_of(bob, club=(club := club_of(*people))["id"])
    manage(ada, club, remove="bob")
    for who, status in ((cy, 200), (ada, 404)):
        who.http.post(f"/tournaments/{cup['id']}/play/", {"cancel": ""})
        assert ada.get(f"tournaments/{cup['id']}").status_code == status
