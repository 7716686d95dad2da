"""A site that is only busy books no outage."""

from django.utils import timezone

from game.models import Heartbeat
from tests.support.programs import wait_for

# The real command, but settling deadlines and reading for sockets never come to an end.
STUCK = """
import threading
from kingsite import cli

def stuck(*arguments, usual=cli.execute_from_command_line):
    import django
    django.setup()
    from kingsite import background
    from game.runtime.threads import in_thread

    async def occupy_every_thread():
        for _ in range(10):
            in_thread(threading.Event().wait)
        print("Every thread is busy.", flush=True)
        await in_thread(threading.Event().wait)

    background._settle_deadlines = occupy_every_thread
    usual(*arguments)

cli.execute_from_command_line = stuck
cli.main()
"""


def test_the_heartbeat_goes_on_while_all_other_work_is_stuck(start_sites_from, make_site):
    start_sites_from(STUCK)
    site = make_site()
    wait_for(lambda: "Every thread is busy." in site.log)
    with site.database():
        for _ in range(2):
            since = timezone.now()
            wait_for(lambda: Heartbeat.objects.filter(at__gt=since), what="a heartbeat")  # noqa: B023
