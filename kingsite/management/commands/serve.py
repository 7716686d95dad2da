from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from kingsite.server import daphne, startup


class Command(BaseCommand):
    help = "Migrates the database and serves the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        listener = startup.listen(host, port)
        startup.prepare()
        shown = f"[{host}]" if ":" in host else host
        self.stdout.write(f"Kingsite is at http://{shown}:{listener.getsockname()[1]}/")
        self.stdout.flush()
        daphne.run(listener)
