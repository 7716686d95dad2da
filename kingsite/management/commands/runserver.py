from daphne.management.commands import runserver

from kingsite.database import schema
from kingsite.server import network


class Command(runserver.Command):
    help = "Migrates the database and starts the development server, which reloads changed code."

    def check_migrations(self) -> None:
        schema.migrate()
        network.record_origin(self.addr, int(self.port))
