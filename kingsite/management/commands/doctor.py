from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from game.runtime.hosting import served_at
from kingsite import doctor


class Command(BaseCommand):
    help = "Checks all that the running site depends on, and says what to change."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        default = settings.KINGSITE_URL or served_at()
        parser.add_argument("--url", default=default, help="the site; default: %(default)s")

    def handle(self, *args: Any, url: str, **options: Any) -> None:
        if not url.startswith(("http://", "https://")):
            raise CommandError("--url must start with http:// or https://")
        failed = []
        for name, check in doctor.checks(url.rstrip("/")).items():
            try:
                self.stdout.write(f"ok      {name}: {check()}")
            except CommandError as finding:
                self.stdout.write(f"FAILED  {name}: {finding}")
                failed.append(name)
        if failed:
            raise CommandError(f"to be mended: {', '.join(failed)}")
