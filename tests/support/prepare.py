"""Migrates a database and fills its stock of fair deals, as a server does when it first starts."""

import os
from hashlib import sha256

import django
from django.core.management import call_command

from game.engine.players import is_fair

#: These give fair seeds, which spares the search. If other weights lose some, a server finds more.
_NUMBERS = [
    *(26, 47, 49, 62, 79, 95, 109, 111, 113, 168, 179, 186),
    *(199, 207, 212, 216, 219, 225, 233, 238, 242, 245, 258, 262),
]


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "kingsite.settings"
    django.setup()
    from game.services import fair

    call_command("migrate", verbosity=0, skip_checks=True)
    seeds = (sha256(b"%d" % number).hexdigest()[:32] for number in _NUMBERS)
    for seed in filter(is_fair, seeds):
        fair.stock_seed(seed=seed)


if __name__ == "__main__":
    main()
