"""One contest deal, and games on it that end with a chosen number of lives."""

import re
from functools import cache

from tests.plays import first_blocked, line_with_lives
from tests.support.prepare import contest_seeds

SEED = contest_seeds()[0]


@cache
def won_with(lives):
    return line_with_lives(SEED, lives)


@cache
def going_out():
    return line_with_lives(SEED, None)


def up_to_the_first_life():
    """The moves of `won_with(2)`, of which the last costs the life."""
    return won_with(2)[: first_blocked(SEED, won_with(2)) + 1]


def hearts_on(page):
    """The lives that a response shows, in order."""
    return [int(lives) for lives in re.findall(r'aria-label="(\d) of 3 lives"', page.text)]


def medals_on(page):
    return [int(rank) for rank in re.findall(r"medal-(\d)", page.text)]
