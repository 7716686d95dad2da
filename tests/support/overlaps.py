"""Making two pieces of work meet at a chosen statement."""

from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

from django.db import connection


@contextmanager
def just_before(statement, work, seconds=0.5):
    """Starts `work` on another connection, and goes on once it is done or has to wait."""
    started = []

    def elsewhere():
        try:
            return work()
        finally:
            connection.close()

    def pause(execute, sql, *arguments):
        if sql.startswith(statement) and not started:
            started.append(thread.submit(elsewhere))
            wait(started, timeout=seconds)
        return execute(sql, *arguments)

    with ThreadPoolExecutor(1) as thread, connection.execute_wrapper(pause):
        yield started
