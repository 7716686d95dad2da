"""A fault of ours must not pass for an outage of the database."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import psycopg
import pytest
from django.db import connection
from django.db.utils import DatabaseErrorWrapper, OperationalError

from game.runtime.outages import is_outage
from tests.plays import WON, message_of
from tests.support import stack
from tests.support.metrics import metric
from tests.support.programs import free_port, wait_for
from tests.support.site import Site


@pytest.fixture
def faulty_site(django_db_blocker):
    """Unlike other tests' sites, it may log tracebacks."""
    site = Site(KINGSITE_METRICS=str(free_port()))
    with django_db_blocker.unblock():
        yield site
    site.close()


@pytest.mark.server
def test_a_missing_column_is_logged_with_its_traceback_and_counted(faulty_site):
    site, move = faulty_site, message_of(WON["steps"][0], 0)
    visitor = site.guest()
    game = visitor.start(WON["seed"])["id"]
    socket = visitor.socket(f"games/{game}")
    socket.state()

    def errors():
        return metric(site, "kingsite_errors_total").total()

    def rename(table, old, new):
        with site.database(), connection.cursor() as cursor:
            cursor.execute(f"ALTER TABLE {table} RENAME COLUMN {old} TO {new}")

    assert errors() == 0
    rename("game_action", "why", "wherefore")
    assert visitor.post(f"games/{game}/actions", move).status_code == 500
    assert errors() == site.log.count("ERROR django.request") == 1
    socket.send(move)
    assert socket.close_code() == 1011
    wait_for(lambda: errors() == 2 and "in store\n" in site.log)

    rename("game_game", "deadline", "due")
    wait_for(lambda: "A timer failed" in site.log)
    assert visitor.http.get("/").status_code == 500
    wait_for(lambda: errors() >= 4)
    assert "not available" not in site.log


def as_django_raises(error):
    """Django wraps each driver's errors in its own, with the same names."""
    wrapper = DatabaseErrorWrapper(type("Backend", (), {"Database": psycopg}))
    with pytest.raises(OperationalError) as caught, wrapper:
        raise error
    return caught.value


@pytest.mark.server
@pytest.mark.one_stack
def test_a_deadlock_is_no_outage_but_a_server_that_is_away_is():
    url, both_hold_one = stack.postgres().new_database(), Barrier(2)

    def lock(first, second):
        with psycopg.connect(url) as database:
            database.execute("SET deadlock_timeout = 10")
            database.execute("SELECT pg_advisory_xact_lock(%s)", [first])
            both_hold_one.wait(30)
            database.execute("SELECT pg_advisory_xact_lock(%s)", [second])

    with ThreadPoolExecutor(2) as threads:
        tries = [threads.submit(lock, *order) for order in ((1, 2), (2, 1))]
    [deadlock] = [error for attempt in tries if (error := attempt.exception())]
    assert not is_outage(as_django_raises(deadlock))

    with pytest.raises(psycopg.Error) as refused:
        psycopg.connect(f"postgres://127.0.0.1:{free_port()}/none")
    assert is_outage(as_django_raises(refused.value))
