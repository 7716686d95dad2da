"""A club's page: each name once, and one main action."""

import re

import pytest

from game.engine.players import Strength
from game.play.tags import emblem
from tests.support.games import play_dealt
from tests.support.groups import club_of, tournament_of
from tests.support.parties import host_party
from tests.support.reading import link, text_of

pytestmark = pytest.mark.django_db


def page_of(who, club):
    return who.http.get(f"/clubs/{club['id']}/")


def main_actions(who, club):
    return re.findall(r'class="button primary"[^>]*>([^<]*)<', page_of(who, club).text)


def test_each_member_is_listed_once_whatever_they_do(people):
    ada, bob, cy = people
    club = club_of(*people)
    for who in (ada, bob):
        play_dealt(who.viewer, Strength.MASTER, "resign", moves=3, kind="daily")
    game = play_dealt(cy.viewer, Strength.MASTER, moves=3, kind="fair")
    page = page_of(ada, club)
    main = page.text.partition("<main")[2]
    for name in ("ada", "bob", "cy"):
        assert (text_of(main).split().count(name), emblem(name) in main) == (1, True)
    assert "cy Playing now : Watch No daily deal yet this week" in text_of(main)
    assert link(page, "Playing now") == f"/games/{game.id}/"
    assert "bob" in text_of(ada.http.get(link(page, "Today’s results")))


def test_the_one_main_action_is_what_the_club_needs_next(people):
    ada, bob, _ = people
    club = club_of(ada)
    assert main_actions(ada, club) == ["Share the link"]
    bob.post(f"clubs/{club['id']}/join", {"invite": club["invite"]})
    assert main_actions(ada, club) == ["Play today’s deal"]
    play_dealt(ada.viewer, Strength.MASTER, "resign", moves=3, kind="daily")
    assert main_actions(ada, club) == ["Start a race"]
    tournament_of(bob, club=club["id"])
    assert main_actions(ada, club) == ["To the tournament"]
    bob.http.post(f"/clubs/{club['id']}/race/")
    assert main_actions(ada, club) == ["To the race"]
    host_party(bob, club=club["id"])
    assert main_actions(ada, club) == ["To the party"]
