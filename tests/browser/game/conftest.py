import pytest

from tests.browser.table import Table
from tests.plays import WON


@pytest.fixture
def sit(site, window):
    """`sit(moves)` is a new player's table after that many moves of the won reference game.

    It begins 4♦ 8♠ 10♣ A♣ J♥. After sixteen moves the board is full:

        4♦  8♠  10♣ A♣
        J♥  10♦ 9♥  A♥
        J♣  6♣  5♦  J♦
        7♦  Q♦  7♠  3♦
    """

    def sit_down(moves=0, game=WON, **options):
        player = site.player()
        state = player.play(player.start(game["seed"]), game["steps"][:moves])
        table = Table.open(window, player, state, **options)
        table.player, table.opened = player, state
        table.stored = lambda: player.get(f"games/{state['id']}").json()
        return table

    return sit_down
