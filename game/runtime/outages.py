"""Tells an outage of the database from our own faults, such as a missing column or a deadlock."""

import logging
import math
import sqlite3
import time

from django.db import InternalError, OperationalError

logger = logging.getLogger(__name__)

_SQLITE_CODES = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL),
    *(sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PROTOCOL, sqlite3.SQLITE_READONLY),
}
#: These mean: connection lost, out of resources, shut down, lock timeout, idle timeout, disk error
#: and read-only standby.
_POSTGRESQL_STATES = ("08", "53", "57", "55P03", "25P03", "58030", "25006")

_REPORT_INTERVAL = 60.0
_noticed_at = _reported_at = -math.inf


def is_outage(error: BaseException | None) -> bool:
    if not isinstance(error, OperationalError | InternalError):
        return False
    if code := getattr(error.__cause__, "sqlite_errorcode", None):
        return code & 0xFF in _SQLITE_CODES
    # psycopg's error has the state None if the server was not there to give one.
    state = getattr(error.__cause__, "sqlstate", "")
    return state is None or state.startswith(_POSTGRESQL_STATES)


def was_noticed_since(moment: float) -> bool:
    """By this process. `moment` is a reading of `time.monotonic`."""
    return _noticed_at >= moment


def report(cause: object) -> None:
    """Logs an outage, at most once a minute."""
    global _noticed_at, _reported_at
    _noticed_at = time.monotonic()
    if time.monotonic() - _reported_at > _REPORT_INTERVAL:
        _reported_at = time.monotonic()
        logger.warning("The database is not available: %s", str(cause).partition("\n")[0])
