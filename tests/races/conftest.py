import pytest

from game.models import Game
from game.races import starting
from tests.plays import WON
from tests.support.games import account


@pytest.fixture
def known_deal(transactional_db, monkeypatch):
    """The first race is on the won reference deal. The referee acts only on real commits."""

    def next_seed():
        return f"{WON['seed']}{'x' * Game.objects.count()}"

    monkeypatch.setattr(starting, "take_contest_seed", next_seed)


@pytest.fixture
def ada():
    return account("ada")


@pytest.fixture
def bob():
    return account("bob")


@pytest.fixture
def cy():
    return account("cy")
