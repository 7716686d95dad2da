import contextlib
from pathlib import Path
from typing import Any

from django.core.management.commands import makemessages

import frontend

_SOURCES = {"frontend", "game", "kingsite"}


class Command(makemessages.Command):
    help = "Updates the catalogs from the sources; --locale starts a new one. Needs gettext."

    # Sorted and without line numbers, a catalog changes only when a text does.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]
    msgattrib_options = [*makemessages.Command.msgattrib_options, "--sort-output"]

    def handle(self, *args: Any, **options: Any) -> None:
        root = Path(frontend.__file__).parent.parent
        others = [path.name for path in root.iterdir() if path.name not in _SOURCES]
        options |= {
            "all": not options["locale"],
            "no_location": True,
            "no_obsolete": True,
            "no_wrap": True,
        }
        with contextlib.chdir(root):
            for domain in ("django", "djangojs"):
                super().handle(*args, **options | {"domain": domain, "ignore_patterns": others})

    def write_po_file(self, potfile: str, locale: str) -> None:
        super().write_po_file(potfile, locale)
        catalog = Path(potfile).parent / locale / "LC_MESSAGES" / f"{self.domain}.po"
        lines = catalog.read_text(encoding="utf-8").splitlines(keepends=True)
        undated = (line for line in lines if not line.startswith('"POT-Creation-Date'))
        catalog.write_text("".join(undated), encoding="utf-8")
