"""Migrates a database and fills its stocks of deals, as a server does when it first starts."""

import os
from hashlib import sha256

import django
from django.core.management import call_command

#: These numbers give suitable seeds, so no search is needed. If the advisor gets new weights and
#: loses some of these deals, a server finds others.
_NUMBERS = {
    "": [
        *(26, 47, 49, 62, 79, 95, 109, 111, 113, 168, 179, 186),
        *(199, 207, 212, 216, 219, 225, 233, 238, 242, 245, 258, 262),
    ],
    "contest": [
        *(9, 133, 251, 253, 335, 382, 473, 710, 1153, 1223, 1287, 1292),
        *(1313, 1460, 1479, 1637, 1647, 1750, 1754, 1817, 1850, 1887, 1990, 2058),
    ],
    "classic": [
        *(144, 330, 350, 500, 548, 589, 607, 863, 873, 889, 982, 1014),
        *(1103, 1207, 1209, 1261, 1330, 1400, 1469, 1501, 1565, 1576, 1586, 1680),
    ],
    "easy": [
        *(0, 6, 8, 9, 10, 13, 23, 24, 37, 41, 44, 47),
        *(48, 49, 53, 56, 57, 67, 68, 74, 76, 82, 84, 85),
    ],
    "lives": [
        *(0, 4, 9, 10, 17, 19, 21, 22, 28, 29, 35, 38),
        *(40, 41, 43, 44, 49, 51, 54, 57, 60, 61, 62, 66),
    ],
}


def _seeds(name):
    return [sha256(f"{name}{number}".encode()).hexdigest()[:32] for number in _NUMBERS[name]]


def fair_seeds():
    return _seeds("")


def contest_seeds():
    return _seeds("contest")


def gentle_seeds(rules):
    return _seeds(rules)


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "kingsite.settings"
    django.setup()
    from game.play import seeds as fair

    call_command("migrate", verbosity=0, skip_checks=True)
    stocks = {"": fair.FAIR, "contest": fair.CONTEST, **fair.FOR_BEGINNERS}
    for name, stock in stocks.items():
        for seed in filter(stock.suits, _seeds(name)):
            fair.stock_seed(seed=seed, stock=stock)


if __name__ == "__main__":
    main()
