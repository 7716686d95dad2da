"""The `kingsite` command: Django's own, with ours added."""

import os
import signal
import sys
from importlib import import_module

from django.core.management import execute_from_command_line

from kingsite import advise
from kingsite.config import BadSetting


def main() -> None:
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
    try:
        return execute_from_command_line(sys.argv)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
