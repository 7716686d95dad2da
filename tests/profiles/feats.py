"""Games on one deal, for tests with the fixture `one_deal`."""

from game.engine import Rules
from game.features import MODES
from game.play.starting import deal_game
from tests.support.games import send, start
from tests.support.lives import SEED, won_with


def win(viewer, kind, lives=3):
    game = start(viewer, SEED if kind == "seed" else None, kind)
    send(viewer, game, *won_with(lives))
    return game


def relax(viewer, *, lives=3, moves=None):
    """A relaxed game that is won with these lives, or given up after so many moves."""
    game = deal_game(viewer=viewer, mode=MODES["relaxed"], seed=SEED, rules=Rules.LIVES)
    send(viewer, game, *won_with(lives)[:moves], *(["resign"] if moves else []))
    return game
