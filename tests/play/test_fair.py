import pytest

from game.engine import seal
from game.engine.players import is_fair
from game.models import FairSeed
from game.play import seeds as fair
from game.play.visibility import player_state
from tests.support.games import account, send, start
from tests.support.programs import LONGEST_SEARCH, wait_for


@pytest.mark.django_db
def test_a_fair_game_is_sealed_and_won_by_the_advisor_even_with_no_seed_in_stock():
    ada = account()
    game = start(ada, kind="fair")
    state = player_state(game)
    assert (state.kind, state.seed, state.seal) == ("fair", None, seal(game.seed))
    assert is_fair(game.seed)
    assert start(ada, kind="fair") == game
    assert send(ada, game, "resign").seed == game.seed


@pytest.mark.django_db
def test_a_seed_in_stock_is_handed_out_once():
    stock = {"a" * 32, "b" * 32}
    for seed in stock:
        fair.stock_seed(seed=seed)
    assert {fair.take_fair_seed(), fair.take_fair_seed()} == stock
    assert fair.take_fair_seed() not in stock


@pytest.mark.django_db
def test_seeds_that_other_weights_won_are_not_used():
    FairSeed.objects.create(seed="a" * 32, advisor="older")
    assert fair.seeds_missing()[fair.FAIR] == fair.STOCK
    assert fair.take_fair_seed() != "a" * 32
    fair.stock_seed(seed="b" * 32)
    assert [kept.seed for kept in FairSeed.objects.all()] == ["b" * 32]


@pytest.mark.timeout(LONGEST_SEARCH + 60)
def test_a_running_site_refills_its_stock(site):
    FairSeed.objects.all().delete()
    for stock in fair.STOCKS:
        stocked = FairSeed.objects.filter(advisor=stock.winner)
        seed = wait_for(stocked.first, seconds=LONGEST_SEARCH).seed
        assert stock.suits(seed)
