"""The card on which a finished tournament names its winner."""

import re

import pytest

from game.accounts.services import delete_account
from game.models import Player
from game.play.tags import emblem
from tests.support.groups import close, club_of, score, tournament_of
from tests.support.reading import text_of

pytestmark = pytest.mark.django_db


def card(client, cup):
    page = client.get(f"/tournaments/{cup['id']}/").text
    found = re.search(r'<section id="result".*?</section>', page, re.DOTALL)
    return found and found[0]


def played(people, scores, **options):
    cup = tournament_of(people[0], deals=1, **options)
    for who, points in zip(people, scores, strict=False):
        score(who, cup, points)
    return cup


def test_the_winner_is_named_at_the_close_and_each_entrant_reads_their_place(people, client):
    cup = played(people, (5, 30, 15))
    assert card(client, cup) is None
    close(cup)
    assert text_of(card(client, cup)) == "bob wins 4 points Next tournament Share"
    assert emblem("bob") in card(client, cup)
    assert "bob wins 4 points Your rank: 3 of 3" in text_of(card(people[0].http, cup))
    assert "You win! 4 points Your rank: 1 of 3" in text_of(card(people[1].http, cup))
    assert ["is-won" in card(who.http, cup) for who in people] == [False, True, False]

    delete_account(player=Player.objects.get(name="bob"))
    assert text_of(card(client, cup)).startswith("Former entrant wins")
    assert "emblem" not in card(client, cup)


def test_a_tie_names_all_who_share_first_place(people, client):
    close(cup := played(people, (30, 5, 30)))
    assert text_of(card(client, cup)).startswith("2 share first place ada , cy 3 points")


def test_without_entrants_nobody_wins_and_there_is_nothing_to_share(people, client):
    close(cup := played(people, ()))
    assert text_of(card(client, cup)) == "Nobody played Next tournament"


def test_a_clubs_next_tournament_is_for_that_club(people):
    club = club_of(*people)
    close(cup := played(people, (5,), club=club["id"]))
    assert f'name="club" value="{club["id"]}">Next tournament' in card(people[1].http, cup)
