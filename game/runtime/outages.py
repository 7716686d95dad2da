"""What counts as the database being away or full, and the one line that says so."""

import logging
import math
import time

from django.db import InterfaceError, InternalError, OperationalError

logger = logging.getLogger(__name__)

#: `InternalError` is what a PostgreSQL server gives that has become a read-only standby.
OUTAGES = (OperationalError, InterfaceError, InternalError)

_QUIET_FOR = 60.0
_reported_at = -math.inf


def report(cause: object) -> None:
    """At most once a minute, however many are refused."""
    global _reported_at
    if time.monotonic() - _reported_at > _QUIET_FOR:
        _reported_at = time.monotonic()
        logger.warning("The database is not available: %s", str(cause).partition("\n")[0])
