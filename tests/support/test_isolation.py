"""A test's server runs as a real one does, whatever the tests have set for themselves."""

import os

import psutil
import pytest

pytestmark = pytest.mark.one_stack("Django refuses before it asks any database")

# The real command, but each request first makes a query on the event loop, and tells how it went.
CARELESS = """
from django.core.exceptions import SynchronousOnlyOperation
from django.db import connection
from kingsite import cli, proxy

def careless(scope, usual=proxy.with_real_client):
    try:
        connection.cursor().execute("SELECT 1")
    except SynchronousOnlyOperation:
        print("The query was refused.", flush=True)
    return usual(scope)

proxy.with_real_client = careless
cli.main()
"""


def test_no_variable_of_the_tests_reaches_a_server(site):
    theirs = psutil.Process(site.process.pid).environ()
    assert {"PYTEST_VERSION", "DJANGO_SETTINGS_MODULE", "TZ"} <= os.environ.keys()
    assert [name for name in theirs if name.startswith(("PYTEST", "DJANGO", "TZ", "STACK"))] == []
    assert theirs.items() >= site.env.items()


def test_a_query_on_a_servers_event_loop_is_refused(start_sites_from, make_site, monkeypatch):
    # As while a browser is open.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    start_sites_from(CARELESS)
    assert "The query was refused." in make_site().log
