"""Migrates a database and fills its stock of fair deals, as a server does when it first starts."""

import os

import django
from django.core.management import call_command


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "kingsite.settings"
    django.setup()
    from game.services import fair
    from game.worker import jobs

    call_command("migrate", verbosity=0, skip_checks=True)
    while fair.seeds_missing():
        if seed := jobs.first_fair(fair.candidates()):
            fair.stock_seed(seed=seed)


if __name__ == "__main__":
    main()
