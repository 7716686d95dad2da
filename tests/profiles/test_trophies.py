"""Each trophy, just missed and then earned."""

import re
from dataclasses import replace

import pytest
from django.test import Client
from django.utils import timezone

from game.analysis.services import start_practice
from game.core.hooks import clean_up, faults
from game.models import Attempt, Game, Party, Seat
from game.profiles.trophies import TROPHIES
from game.races import referee
from tests.profiles.feats import relax, win
from tests.support.games import account, send, settle, start
from tests.support.groups import LocalVisitor, close, score, stock_fair_seeds, tournament_of
from tests.support.lives import won_with
from tests.support.parties import best, careless, do, pin_deal, play_deal, running_party
from tests.support.races import running
from tests.support.reading import client_of, text_of
from tests.support.site import ROOT

pytestmark = pytest.mark.django_db


def trophies(name="ada", reader=None, section='<section id="trophies"'):
    page = (client_of(reader) if reader else Client()).get(f"/players/{name}/").text
    return set(re.findall(r"svg#(\w+)", page.partition(section)[2].partition("</ul>")[0]))


def test_each_has_its_picture_and_its_row_in_the_docs():
    art = (ROOT / "frontend/static/img/trophies.svg").read_text(encoding="utf-8")
    docs = (ROOT / "docs/skill.md").read_text(encoding="utf-8")
    for trophy in TROPHIES:
        assert f'<g id="{trophy.key}">' in art
        assert f"\n| {trophy.name} |" in docs


def test_a_first_win_may_be_relaxed_and_only_its_player_sees_what_is_left_to_win():
    relax(ada := account(), moves=5)
    assert trophies() == set()
    relax(ada)
    assert trophies() == {"first"}
    assert trophies(reader=ada, section='id="to-win"') == {it.key for it in TROPHIES} - {"first"}
    assert "Trophies to win" not in text_of(Client().get("/players/ada/"))


@pytest.mark.usefixtures("one_deal")
@pytest.mark.parametrize(
    ("kind", "earned"),
    [
        ("seed", {"first"}),
        ("fair", {"first", "classic", "quick"}),
        ("random", {"first", "classic", "quick", "odds"}),
    ],
)
def test_a_classic_win_takes_a_deal_that_nobody_knew(kind, earned):
    win(account(), kind)
    assert trophies() == earned


@pytest.mark.usefixtures("one_deal")
def test_help_a_token_practice_and_a_struck_result_earn_nothing():
    ada = account()
    send(ada, helped := start(ada, kind="random"), won_with(3)[0], "undo", *won_with(3))
    practice = start_practice(viewer=ada, game_id=helped.id, version=0)[0]
    send(ada, practice, *won_with(3))
    win(replace(ada, by_token=True), "random")
    Game.objects.filter(pk=win(ada, "random").pk).update(voided=True)
    assert trophies(reader=ada) == set()


@pytest.mark.usefixtures("one_deal")
@pytest.mark.parametrize(("seconds", "earned"), [(178, True), (180, False)])
def test_quick_hands_take_under_three_minutes(clock, seconds, earned):
    game = start(ada := account(), kind="random")
    send(ada, game, won_with(3)[0])
    clock(10, seconds=seconds + 1)
    send(ada, game, *won_with(3)[1:])
    assert ("quick" in trophies()) == earned


@pytest.mark.usefixtures("one_deal")
@pytest.mark.parametrize(
    ("lives", "earned"),
    [(3, {"first", "flawless", "quick"}), (1, {"first"}), (0, {"first", "close"})],
)
def test_a_daily_deals_trophies_wait_until_its_result_may_be_known(clock, lives, earned):
    win(ada := account(), "daily", lives)
    rival = start(bob := account("bob"), kind="daily")
    assert (trophies(reader=ada), trophies(reader=bob), trophies()) == (earned, set(), set())
    send(bob, rival, "resign")
    assert (trophies(reader=bob), trophies()) == (earned, set())
    clock(12)
    settle()
    assert trophies() == earned


def test_a_full_week_takes_seven_days_without_a_gap_and_stays(clock):
    ada = account()
    for day in (1, 3, 4, 5, 6, 7, 8):
        clock(day)
        relax(ada, moves=1)
    assert trophies() == set()
    clock(9)
    relax(ada, moves=1)
    clock(20)
    assert trophies() == {"week"}


def test_a_full_deck_takes_52_wins():
    game = relax(ada := account())
    fields = Game.objects.filter(pk=game.pk).values()[0]
    Game.objects.bulk_create(Game(**fields | {"id": f"copy{number}"}) for number in range(50))
    assert trophies() == {"first"}
    relax(ada)
    assert trophies() == {"first", "deck"}


@pytest.mark.usefixtures("one_deal")
def test_a_race_counts_for_its_winner_once_it_is_over():
    ada, bob = account(), account("bob")
    _race, hers, his = running(ada, bob)
    send(ada, hers, *won_with(3))
    assert (trophies(), trophies(reader=bob)) == (set(), set())
    send(bob, his, won_with(3)[0], "resign")
    referee.finish_all()
    assert ("race" in trophies(), trophies("bob")) == (True, set())


@pytest.mark.usefixtures("one_deal")
def test_a_race_in_which_all_are_level_has_no_winner():
    racers = account(), account("bob")
    for racer, game in zip(racers, running(*racers)[1:], strict=True):
        send(racer, game, won_with(3)[0], "resign")
    referee.finish_all()
    assert trophies() == set()


@pytest.mark.django_db(transaction=True)
def test_a_party_crowns_whoever_comes_first_ahead_of_someone():
    stock_fair_seeds()
    ada, bob, cy = (LocalVisitor(account(name)) for name in ("ada", "bob", "cy"))
    party = pin_deal(running_party(ada, ada, bob))
    assert trophies() == set()
    play_deal(party, {ada: best, bob: careless})
    play_deal(pin_deal(running_party(cy, cy)), {cy: careless})
    assert ["party" in trophies(name) for name in ("ada", "bob", "cy")] == [True, False, False]
    assert party["id"] not in Client().get("/players/ada/").text
    assert list(faults()) == []

    Party.objects.update(finished_at=timezone.now() - Party.KEPT_FOR)
    while clean_up():
        pass
    assert not Party.objects.exists()
    assert ["party" in trophies(name) for name in ("ada", "bob", "cy")] == [True, False, False]


@pytest.mark.django_db(transaction=True)
def test_a_winner_whom_the_host_removes_loses_the_crown_and_a_wrong_crown_is_found():
    stock_fair_seeds()
    ada, bob = (LocalVisitor(account(name)) for name in ("ada", "bob"))
    party = pin_deal(running_party(bob, ada, bob))
    play_deal(party, {ada: best, bob: careless})
    assert "party" in trophies("ada")
    do(bob, party, f"seats/{Seat.objects.get(player=ada.viewer.player_id).pk}/remove")
    assert ("party" in trophies("ada"), list(faults())) == (False, [])

    Game.objects.update(won_party=True)
    assert list(faults()) == [f"party {party['id']}: the wrong games are marked as its winners"]


def test_a_tournament_has_a_champion_once_it_is_closed_and_if_someone_was_beaten():
    stock_fair_seeds()
    ada, bob, cy = (LocalVisitor(account(name)) for name in ("ada", "bob", "cy"))
    cup, lonely = tournament_of(ada, deals=1), tournament_of(cy, deals=1)
    score(ada, cup, 20), score(bob, cup, 1), score(cy, lonely, 20)
    assert trophies(reader=ada.viewer) == set()
    close(cup), close(lonely)
    assert [trophies(name) for name in ("ada", "bob", "cy")] == [{"tournament"}, set(), set()]


@pytest.mark.parametrize(("streak", "earned"), [(9, set()), (10, {"puzzles"})])
def test_a_sharp_eye_takes_ten_puzzles_in_a_row(streak, earned):
    answer = {"cells": [5], "correct": True, "streak": streak}
    Attempt.objects.create(player_id=account().player_id, puzzle="any", **answer)
    assert trophies() == earned
