from daphne.management.commands import runserver

from kingsite.database import schema


class Command(runserver.Command):
    help = "Migrates the database and starts the development server, which reloads changed code."

    def check_migrations(self) -> None:
        schema.migrate()
