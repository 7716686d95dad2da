"""Migrates a database and fills its stocks of deals, as a server does when it first starts."""

import os
from hashlib import sha256

import django
from django.core.management import call_command

from game.engine.players import is_fair, is_gentle

#: These numbers give fair seeds, so no search is needed. If the advisor gets new weights and loses
#: some of these deals, a server finds others.
_NUMBERS = [
    *(26, 47, 49, 62, 79, 95, 109, 111, 113, 168, 179, 186),
    *(199, 207, 212, 216, 219, 225, 233, 238, 242, 245, 258, 262),
]
_GENTLE = {
    "classic": [
        *(144, 330, 350, 500, 548, 589, 607, 863, 873, 889, 982, 1014),
        *(1103, 1207, 1209, 1261, 1330, 1400, 1469, 1501, 1565, 1576, 1586, 1680),
    ],
    "easy": [
        *(0, 6, 8, 9, 10, 13, 23, 24, 37, 41, 44, 47),
        *(48, 49, 53, 56, 57, 67, 68, 74, 76, 82, 84, 85),
    ],
}


def fair_seeds():
    return [sha256(b"%d" % number).hexdigest()[:32] for number in _NUMBERS]


def gentle_seeds(rules):
    return [sha256(f"{rules}{number}".encode()).hexdigest()[:32] for number in _GENTLE[rules]]


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "kingsite.settings"
    django.setup()
    from game.play import seeds as fair

    call_command("migrate", verbosity=0, skip_checks=True)
    for seed in filter(is_fair, fair_seeds()):
        fair.stock_seed(seed=seed)
    for stock in fair.STOCKS[1:]:
        for seed in filter(
            lambda it, rules=stock.beginner: is_gentle(it, rules), gentle_seeds(stock.beginner)
        ):
            fair.stock_seed(seed=seed, stock=stock)


if __name__ == "__main__":
    main()
