import os

from daphne.management.commands import runserver
from django.core.management import CommandError

from kingsite.database import schema
from kingsite.server import network


class Command(runserver.Command):
    help = "Migrates the database and starts the development server, which reloads changed code."

    def check_migrations(self) -> None:
        try:
            with schema.one_line_errors():
                schema.migrate()
            network.record_origin(self.addr, int(self.port))
        except CommandError as error:
            self.stderr.write(f"CommandError: {error}")
            # This is not the main thread, so raising would leave the reloader running.
            os._exit(1)
