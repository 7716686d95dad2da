from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from kingsite.database import backups, schema


class Command(BaseCommand):
    help = "Writes the whole site to one file, while it keeps running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="for example kingsite.jsonl.gz")
        parser.add_argument("--force", action="store_true", help="replace the file if it exists")

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        try:
            _check_target(file, force=force)
            with schema.one_line_errors():
                rows = backups.save(file, replace=force)
        except OSError as error:
            raise CommandError(f"cannot write {file}: {error.strerror}") from None
        self.stdout.write(f"Wrote {rows:,} rows to {file}.")


def _check_target(file: Path, *, force: bool) -> None:
    if not file.exists():
        return
    database = settings.DATABASES["default"]["NAME"]
    live = [
        settings.KINGSITE_DATA / "secret_key",
        *(f"{database}{it}" for it in ("", "-wal", "-shm")),
    ]
    if not file.is_file() or file.resolve() in [Path(str(path)).resolve() for path in live]:
        raise CommandError(f"{file} cannot be replaced by a backup: name another file")
    if not force:
        raise CommandError(f"{file} exists: add --force to replace it")
