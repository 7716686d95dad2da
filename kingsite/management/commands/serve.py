import os
import socket
from argparse import SUPPRESS, ArgumentParser
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from prometheus_client import REGISTRY

from kingsite.server import daphne, network, startup
from kingsite.server.workers import Supervisor, inherit

_MOST_WORKERS = 256


class Command(BaseCommand):
    help = "Backs up and migrates the database if it is from an older version, and serves the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.usage = SUPPRESS  # So that a wrong option is one line, as a wrong setting is.
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--workers", type=int, default=1, help="more than 1 needs REDIS_URL")
        parser.add_argument("--inherit", type=int, nargs=3, dest="inherited", help=SUPPRESS)
        parser.add_argument("--redis-prefix", help=SUPPRESS)

    def handle(
        self,
        *args: Any,
        host: str,
        port: int,
        workers: int,
        inherited: list[int] | None,
        **options: Any,
    ) -> None:
        network.allow(host)
        if inherited:
            startup.join(os.getppid(), options["redis_prefix"])
            listener, report = inherit(*inherited)
            daphne.run(listener, on_ready=report)
            return
        _check(workers)
        listener = network.listen(host, port)
        supervisor = Supervisor(listener, workers) if workers > 1 else None
        network.serve_metrics(supervisor or REGISTRY)
        startup.prepare()
        network.record_origin(*listener.getsockname()[:2])
        announce = partial(self._announce, listener)
        if supervisor:
            supervisor.run(on_ready=announce)
        else:
            daphne.run(listener, on_ready=announce)

    def _announce(self, listener: socket.socket) -> None:
        here, *others = network.urls_of(*listener.getsockname()[:2])
        if settings.KINGSITE_PUBLISHED_AT:
            here, others = f"{settings.KINGSITE_PUBLISHED_AT}/", []
        lines = [f"Kingsite is at {here}", *(f"On your network: {url}" for url in others)]
        if settings.KINGSITE_URL:
            lines.append(f"Through your proxy: {settings.KINGSITE_URL}/")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _check(workers: int) -> None:
    if not 1 <= workers <= _MOST_WORKERS:
        raise CommandError(f"--workers must be from 1 to {_MOST_WORKERS}, not {workers}")
    if workers > 1 and not settings.REDIS_URL:
        raise CommandError(
            f"--workers {workers} needs Redis, through which workers share moves, watchers "
            "and rate limits: set REDIS_URL"
        )
