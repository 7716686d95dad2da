import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from channels.testing import HttpCommunicator
from django.core.handlers.asgi import ASGIHandler

from kingsite import queueing
from tests.support import loops
from tests.support.programs import wait_for

pytestmark = pytest.mark.one_stack("stopping does not depend on the database")

#: The rules page is still being built when the server begins to stop.
SLOW = """
import threading
from kingsite import cli

usual = cli.execute_from_command_line

def slow(*arguments):
    import django
    django.setup()
    from game.site import views
    from kingsite.management.commands import serve
    from kingsite.server.daphne import reactor

    stopping, find = threading.Event(), views.game_to_return_to
    reactor.addSystemEventTrigger("before", "shutdown", threading.Timer(0.5, stopping.set).start)

    def find_late(*arguments, **options):
        print("A page is under way.", flush=True)
        stopping.wait()
        return find(*arguments, **options)

    views.game_to_return_to = find_late
    usual(*arguments)

cli.execute_from_command_line = slow
cli.main()
"""


def test_a_page_that_is_under_way_is_finished_before_the_server_stops(start_sites_from, make_site):
    start_sites_from(SLOW)
    site = make_site()
    with ThreadPoolExecutor(1) as thread:
        page = thread.submit(site.guest().http.get, "/rules/")
        wait_for(lambda: "A page is under way." in site.log)
        site.stop()
        assert (page.result().status_code, site.process.returncode) == (200, 0)


def test_no_request_begins_once_the_server_has_waited_for_the_last(monkeypatch):
    """Its thread would keep the process from ever ending."""
    monkeypatch.setattr(queueing, "_stopping", asyncio.Event())

    async def ask_late():
        await queueing.finish_requests()
        return await HttpCommunicator(queueing.queued(ASGIHandler()), "GET", "/").get_response(30)

    assert loops.run(ask_late())["status"] == 503
