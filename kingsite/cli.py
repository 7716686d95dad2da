"""The `kingsite` command: Django's own, with ours added."""

import atexit
import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any

from django.core.management import execute_from_command_line
from django.db import connections
from django.db.backends.signals import connection_created

from kingsite import advise
from kingsite.config import BadSetting
from kingsite.database import versions


def main() -> None:
    # A command would spend a third of its time on collecting garbage as it starts and ends.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    if sys.argv[1:] == ["advise"]:
        # It needs no settings, so it should work where they are wrong or cannot be written.
        return advise.main()
    serving = sys.argv[1:2] == ["serve"]
    module = "kingsite.settings.serve" if serving else "kingsite.settings"
    os.environ["DJANGO_SETTINGS_MODULE"] = module
    try:
        import_module(module)
    except BadSetting as error:
        sys.exit(f"kingsite: {error}")
    if sys.argv[1:2] not in (["serve"], ["runserver"]):
        connection_created.connect(_refuse_newer_database)
        # With this, a command that is stopped still removes its temporary files.
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        return execute_from_command_line(sys.argv)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _refuse_newer_database(*, connection: Any, **signal: Any) -> None:
    """This covers every command, Django's own too. The servers check for themselves."""
    if connection is connections["default"]:
        try:
            versions.refuse_newer()
        except versions.NewerDatabase:
            connection.close()
            raise
