import gzip
import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from kingsite.config.values import tidy
from kingsite.database import automatic, backups
from kingsite.files import private_file, remove_leftovers


class Command(BaseCommand):
    help = "Fills this site from a backup, made on either database by this or an older version."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--force", action="store_true", help="replace the site's accounts and games"
        )

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        def back_up() -> None:
            if path := automatic.make(automatic.Kind.RESTORE, spare=file.resolve()):
                self.stdout.write(f"The site as it was is backed up to {path}")

        remove_leftovers(settings.KINGSITE_DATA, scratch=True)
        try:
            with gzip.open(file, "rt", encoding="ascii") as text:
                rows, secret_key = backups.read(text, replace=force, back_up=back_up)
            self.stdout.write(f"Restored {rows:,} rows from {file}.")
            if secret_key != settings.SECRET_KEY:
                self.stdout.write(_adopt(secret_key))
        except OSError as error:
            raise CommandError(f"{error.filename or file}: {error.strerror}") from None


def _adopt(secret_key: str) -> str:
    """Takes over the backup's key, because under another key everybody would be logged out."""
    if tidy(os.environ.get("KINGSITE_SECRET_KEY", "")):
        return "KINGSITE_SECRET_KEY is not the backup's key, so everybody has to log in again."
    with private_file(settings.KINGSITE_DATA / "secret_key", replace=True) as file:
        file.write(secret_key.encode())
    return "The secret key is now the backup's. If the site is running, restart it."
