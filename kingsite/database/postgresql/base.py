"""Django's PostgreSQL backend, with time limits and one prepared statement.

With Django's own, a move waits ten seconds for a server that is down and for ever for one that
hangs (`test_faults.py`), and each move is slower (the benchmark `shortcuts`).
"""

import contextlib
import time
from typing import Any, Self

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper
from psycopg.errors import DuplicatePreparedStatement, InvalidSqlStatementName
from psycopg.pq import TransactionStatus
from psycopg_pool import PoolTimeout

#: Seconds for which a caller waits for a connection while the server is only busy.
_MAX_WAIT_FOR_POOL = 10
_TIME_TO_CANCEL = 0.5


class Connection(psycopg.Connection[Any]):
    #: Seconds for which a statement may run. Only a server sets it, as a migration takes its time.
    time_limit: float | None = None
    #: Why the pool's last attempt to connect failed, if it did.
    failure = ""
    #: False behind a pooler, where the name of a prepared statement could meet another client's.
    can_prepare = True

    @classmethod
    def connect(cls, *args: Any, **options: Any) -> Self:
        try:
            connection = super().connect(*args, **options)
            [(process,)] = connection.execute("SELECT pg_backend_pid()")
        except psycopg.Error as error:
            cls.failure = str(error)
            raise
        cls.failure = ""
        # A pooler makes up the process id that it reports.
        cls.can_prepare &= process == connection.info.backend_pid
        return connection

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """psycopg waits for every answer here.

        PostgreSQL's `statement_timeout` would not help when the server hangs, and a pooler would
        pass it on to its other clients.
        """
        try:
            return super().wait(gen, interval, timeout or self.time_limit)
        except psycopg.OperationalError:
            if self.info.transaction_status != TransactionStatus.ACTIVE:
                raise
        # Cancel the statement, or a move that was refused would be stored once its lock is free.
        with contextlib.suppress(psycopg.Error):
            self.cancel_safe(timeout=_TIME_TO_CANCEL)
        try:
            return super().wait(gen, interval, _TIME_TO_CANCEL)
        finally:
            if self.info.transaction_status == TransactionStatus.ACTIVE:
                Connection.failure = "the server does not answer"
                self.close()


class _PreparingCursor(psycopg.Cursor[Any]):
    def execute(self, *args: Any, **options: Any) -> Self:
        # Within a transaction there could be no second try.
        prepare = Connection.can_prepare and self.connection.autocommit
        try:
            return super().execute(*args, prepare=prepare, **options)
        except (DuplicatePreparedStatement, InvalidSqlStatementName):
            Connection.can_prepare = False
            return super().execute(*args, prepare=False, **options)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """The pool's own timeout is short. This waits longer, unless the server is away."""
        give_up_at = time.monotonic() + _MAX_WAIT_FOR_POOL
        while True:
            try:
                return super().get_new_connection(conn_params)
            except PoolTimeout as error:
                if Connection.failure or time.monotonic() > give_up_at:
                    raise psycopg.OperationalError(Connection.failure or str(error)) from None

    def preparing_cursor(self) -> CursorWrapper:
        """Like `cursor`, but PostgreSQL plans a statement only once."""
        # Django cannot log the text of a prepared statement.
        if self.queries_logged:
            return self.cursor()
        self.ensure_connection()
        with self.wrap_database_errors:
            cursor: Any = _PreparingCursor(self.connection)
        return self.make_cursor(cursor)
