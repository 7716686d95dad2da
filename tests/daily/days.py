"""Daily deals in March 2026, for tests with the fixture `march`."""

from datetime import date
from functools import cache

from game.core.days import GRACE, end_of
from game.models import Daily
from tests.plays import WON, line_with_lives
from tests.support.games import send, start
from tests.support.prepare import contest_seeds

#: The deal of the first day that is played.
SEED = contest_seeds()[0]


@cache
def line(left, seed=SEED):
    return line_with_lives(seed, left)


def played(viewer, *steps):
    """Today's game after these steps, or after one move."""
    game = start(viewer, kind="daily")
    send(viewer, game, *(steps or [game.position.legal_moves[0]]))
    return game


def classic_day(number):
    """A day from before there were lives. Its deal is the reference win's."""
    day = date(2026, 3, number)
    Daily.objects.create(day=day, seed=WON["seed"], rules="classic", closes_at=end_of(day) + GRACE)
