"""A tournament gets its deals after it is made."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from game.core.hooks import faults
from game.engine.players import is_contest_deal
from game.models import FairSeed, Tournament
from game.play.seeds import CONTEST
from game.tournaments import services
from game.tournaments.deals import add_deal
from tests.support.groups import close, enter, score, tournament_of
from tests.support.programs import LONGEST_SEARCH, wait_for


def seeds_of(tournament):
    return Tournament.objects.get(pk=tournament["id"]).seeds


@pytest.mark.django_db
@pytest.mark.parametrize("rules", ["lives", "classic"])
def test_making_takes_no_deal_entering_takes_one_and_closing_the_rest(people, rules):
    ada, bob, _ = people
    stock = FairSeed.objects.filter(advisor=CONTEST.winner).values_list("seed", flat=True)
    stocked = set(stock.all())
    cup = tournament_of(ada, deals=20, rules=rules)
    assert (cup["deals"], set(stock.all())) == (20, stocked)

    first = score(ada, cup, 0)
    assert score(bob, cup, 0).seed == first.seed
    assert seeds_of(cup) == [first.seed, *[""] * 19]
    assert set(stock.all()) == stocked - {first.seed}
    assert list(faults()) == []

    close(cup)
    shown = ada.get(f"tournaments/{cup['id']}").json()["seeds"]
    assert (shown[0], len(set(shown) & stocked)) == (first.seed, 20)
    Tournament.objects.update(seeds=[*shown[:-1], ""])
    assert list(faults()) == [f"tournament {cup['id']}: it is closed, but lacks a deal"]


@pytest.mark.django_db
def test_a_deal_that_another_entrant_found_meanwhile_stays(people, monkeypatch):
    cup = tournament_of(people[0], deals=3)

    def slower_search():
        add_deal(tournament_id=cup["id"], seed="sooner")
        return "later"

    monkeypatch.setattr(services, "take_contest_seed", slower_search)
    assert score(people[0], cup, 0).seed == "sooner"
    assert seeds_of(cup) == ["sooner", "later", ""]


@pytest.mark.timeout(LONGEST_SEARCH + 60)
def test_those_who_enter_at_once_get_one_deal_and_the_server_finds_the_others(site):
    people = [site.player() for _ in range(3)]
    cup = tournament_of(people[0], deals=4)
    with ThreadPoolExecutor(3) as pool:
        states = list(pool.map(lambda who: enter(who, cup), people))
    assert len({state["seal"] for state in states}) == 1
    wait_for(lambda: all(seeds_of(cup)), what="the tournament's deals", seconds=LONGEST_SEARCH)
    assert [is_contest_deal(seed) for seed in set(seeds_of(cup))] == [True] * 4
