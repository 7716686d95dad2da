"""The `kingsite` command, with a clock that stands at the time in the file `$CLOCK_FILE`."""

import os
from datetime import datetime
from pathlib import Path

from django.utils import timezone

if __name__ == "__main__":
    clock = Path(os.environ["CLOCK_FILE"])
    # Before any model is imported, as fields keep the function for their default.
    timezone.now = lambda: datetime.fromisoformat(clock.read_text())

    from kingsite.cli import main

    main()
