"""Django's PostgreSQL backend, made to fail at once while the server is away.

The pool cannot tell a busy server from a missing one: it lets each caller wait out its timeout.
And psycopg waits without end for a server that hangs.
"""

import contextlib
import os
import socket
import threading
import time
from collections.abc import Iterator
from typing import Any, Self

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper
from django.db.utils import DatabaseErrorWrapper
from psycopg.errors import DuplicatePreparedStatement, InvalidSqlStatementName
from psycopg_pool import PoolTimeout

#: Seconds of waiting for the pool after which the server is asked directly.
_SUSPICIOUS = 0.2
#: Seconds for which the answer to that holds.
_HOLDS_FOR = 0.5
_TICK = 0.25


class _Watchdog:
    """Ends a long wait from another thread: by asking the server, and then by cutting it off.

    Left behind, a statement would hold its connection, and a move that was refused would be stored
    once its lock is free. A `statement_timeout` would pass through a pooler to its other clients.
    """

    def __init__(self) -> None:
        self.timeout: float | None = None
        #: Its own clock, which stands while the process does: that is not the server's fault.
        self._now = 0.0
        self._waits: dict[object, tuple[Any, float]] = {}

    def start(self, timeout: float) -> None:
        """For serving only: a migration may take its time."""
        self.timeout = timeout
        threading.Thread(target=self._run, args=[timeout], name="watchdog", daemon=True).start()

    @contextlib.contextmanager
    def watching(self, connection: Any, errors: Any) -> Iterator[None]:
        self._waits[key := object()] = connection, self._now
        try:
            with errors:
                yield
        finally:
            del self._waits[key]

    def _run(self, timeout: float) -> None:
        while True:
            time.sleep(_TICK)
            self._now += _TICK
            for connection, since in self._waits.copy().values():
                if connection and self._now - since == timeout - 2 * _TICK:
                    threading.Thread(target=_cancel, args=[connection], daemon=True).start()
                elif connection and self._now - since > timeout:
                    _breaker.record("the server does not answer")
                    with (
                        contextlib.suppress(OSError, psycopg.Error),
                        socket.socket(fileno=os.dup(connection.fileno())) as twin,
                    ):
                        twin.shutdown(socket.SHUT_RDWR)


def _cancel(connection: psycopg.Connection[Any]) -> None:
    with contextlib.suppress(psycopg.Error):
        connection.cancel_safe(timeout=2 * _TICK)


class _Connection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **options: Any) -> Self:
        connection = super().connect(*args, **options)
        # A pooler makes up the id that it reports. Behind one, the name of a prepared statement
        # could meet another client's.
        if connection.execute("SELECT pg_backend_pid()").fetchone() != (
            connection.info.backend_pid,
        ):
            _PreparingCursor.can_prepare = False
        return connection

    def execute(self, *args: Any, **options: Any) -> Any:
        """The pool checks its connections with this."""
        with watchdog.watching(self, contextlib.nullcontext()):
            return super().execute(*args, **options)


class _PreparingCursor(psycopg.Cursor[Any]):
    #: False behind a pooler, or once one has lost track of a prepared statement.
    can_prepare = True

    def execute(self, *args: Any, **options: Any) -> Self:
        # Within a transaction there could be no second try.
        prepare = self.can_prepare and self.connection.autocommit
        try:
            return super().execute(*args, prepare=prepare, **options)
        except (DuplicatePreparedStatement, InvalidSqlStatementName):
            _PreparingCursor.can_prepare = False
            return super().execute(*args, prepare=False, **options)


class _Breaker:
    """During an outage one thread at a time tries again, and all others fail without waiting."""

    def __init__(self) -> None:
        self._failure = ""
        self._asked_at = 0.0
        self._asking = threading.Lock()
        self._retrying = threading.Lock()

    def record(self, failure: str) -> None:
        self._failure, self._asked_at = failure, time.monotonic()

    def take_from(self, pool: Any, params: dict[str, Any]) -> Any:
        if not (failure := self._failure):
            return self._take(pool, params)
        if not (self._is_due() and self._retrying.acquire(blocking=False)):
            raise psycopg.OperationalError(failure)
        try:
            connection = self._take(pool, params)
        finally:
            self._retrying.release()
        self._failure = ""
        return connection

    def _take(self, pool: Any, params: dict[str, Any]) -> Any:
        try:
            return pool.getconn(_SUSPICIOUS)
        except PoolTimeout:
            with self._asking:
                if self._is_due():
                    self._ask(pool, params)
        if failure := self._failure:
            raise psycopg.OperationalError(failure)
        return pool.getconn()

    def _is_due(self) -> bool:
        return time.monotonic() - self._asked_at > _HOLDS_FOR

    def _ask(self, pool: Any, params: dict[str, Any]) -> None:
        try:
            psycopg.connect(**params).close()
        except psycopg.Error as error:
            self.record(str(error))
        else:
            self._failure = ""
            # After a restart the pool would sleep, ever longer, on each of its dead connections.
            pool.check()
            self.record("")


_breaker = _Breaker()
watchdog = _Watchdog()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], alias: str = "default") -> None:
        settings_dict["OPTIONS"].get("pool", {})["connection_class"] = _Connection
        super().__init__(settings_dict, alias)

    @property
    def wrap_database_errors(self) -> Any:
        """Django puts this around each call that can wait for the server."""
        return watchdog.watching(self.connection, DatabaseErrorWrapper(self))

    def preparing_cursor(self) -> CursorWrapper:
        """As `cursor`, but PostgreSQL binds the values, and plans a statement only once."""
        # Django cannot log the text of a prepared statement.
        if self.queries_logged:
            return self.cursor()
        self.ensure_connection()
        with self.wrap_database_errors:
            cursor: Any = _PreparingCursor(self.connection)
        return self.make_cursor(cursor)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool: Any = self.pool
        if pool is None:
            return super().get_new_connection(conn_params)
        self.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
        pool.open()
        return _breaker.take_from(pool, conn_params)
