import pytest

from tests.support.games import account
from tests.support.groups import Api, stock_fair_seeds


@pytest.fixture
def people():
    stock_fair_seeds()
    return [Api(account(name)) for name in ("ada", "bob", "cy")]
