"""Django's PostgreSQL backend, made to fail at once while the server is away.

The pool cannot tell a busy server from a missing one: it lets each asker wait out its timeout.
And psycopg waits without end for a server that hangs.
"""

import threading
import time
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.errors import DuplicatePreparedStatement, InvalidSqlStatementName, _WaitTimeout
from psycopg_pool import PoolTimeout

#: Seconds of waiting for the pool after which the server is asked directly.
_SUSPICIOUS = 0.2
#: Seconds for which the answer to that holds.
_HOLDS_FOR = 0.5


class Connection(psycopg.Connection[Any]):
    #: Seconds to wait for any answer. Only serving sets it: a migration may take its time.
    patience: float | None = None

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        try:
            return super().wait(gen, interval, self.patience)
        except _WaitTimeout:
            self.close()
            raise psycopg.OperationalError("the server does not answer") from None


class _Breaker:
    """During an outage one thread at a time tries again, and all others fail without waiting."""

    def __init__(self) -> None:
        self._failure = ""
        self._asked_at = 0.0
        self._asking = threading.Lock()
        self._retrying = threading.Lock()

    def take_from(self, pool: Any) -> Any:
        if not (failure := self._failure):
            return self._take(pool)
        if not (self._is_due() and self._retrying.acquire(blocking=False)):
            raise psycopg.OperationalError(failure)
        try:
            connection = self._take(pool)
        finally:
            self._retrying.release()
        self._failure = ""
        return connection

    def _take(self, pool: Any) -> Any:
        try:
            return pool.getconn(_SUSPICIOUS)
        except PoolTimeout:
            with self._asking:
                if self._is_due():
                    self._ask(pool)
        if failure := self._failure:
            raise psycopg.OperationalError(failure)
        return pool.getconn()

    def _is_due(self) -> bool:
        return time.monotonic() - self._asked_at > _HOLDS_FOR

    def _ask(self, pool: Any) -> None:
        try:
            psycopg.connect(**pool.kwargs).close()
        except psycopg.Error as error:
            self._failure = str(error)
        else:
            self._failure = ""
            # After a restart the pool would sleep, ever longer, on each of its dead connections.
            pool.check()
        self._asked_at = time.monotonic()


_breaker = _Breaker()


class DatabaseWrapper(base.DatabaseWrapper):
    #: False once a pooler has lost track of a prepared statement.
    _can_prepare = True

    def execute_prepared(self, sql: str, values: list[Any]) -> int:
        """Runs a write that PostgreSQL plans once per connection. Returns the number of rows."""
        self.ensure_connection()
        with self.wrap_database_errors, psycopg.Cursor(self.connection) as cursor:
            try:
                return cursor.execute(sql, values, prepare=self._can_prepare).rowcount
            except (DuplicatePreparedStatement, InvalidSqlStatementName):
                DatabaseWrapper._can_prepare = False
                return cursor.execute(sql, values, prepare=False).rowcount

    def _configure_connection(self, connection: Any) -> bool:
        changed: bool = super()._configure_connection(connection)  # type: ignore[misc]
        if Connection.patience is None:
            return changed
        # The server gives up first. Left behind, a statement would hold its connection, and a
        # move that was refused would be stored once its lock is free.
        connection.execute(f"SET statement_timeout = {(Connection.patience - 0.5) * 1000:.0f}")
        return True

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool: Any = self.pool
        if pool is None:
            return super().get_new_connection(conn_params)
        self.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
        pool.connection_class = Connection
        pool.open()
        return _breaker.take_from(pool)
