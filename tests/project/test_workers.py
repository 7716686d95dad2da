"""`kingsite serve --workers N`."""

import signal
import socket

import psutil
import pytest

from tests.plays import WON, message_of
from tests.support import stack
from tests.support.metrics import metric
from tests.support.programs import free_port, has_ended, wait_for


@pytest.fixture
def site(make_site, redis_server):
    env = stack.environment() | {"REDIS_URL": redis_server.url}
    return make_site("--workers", "2", KINGSITE_METRICS=str(free_port()), **env)


def on_worker(site, worker, visitor, path):
    with site.only(worker):
        opened = visitor.socket(path, open_timeout=60)
    opened.state()
    return opened


def test_workers_share_a_game_and_a_killed_one_is_replaced(site):
    first, second = site.workers
    visitor = site.guest()
    path = f"games/{visitor.start('1')['id']}"
    player = on_worker(site, first, visitor, path)
    spectator = on_worker(site, second, site.guest(), path)
    player.send(message_of(WON["steps"][0], 0))
    assert spectator.state(1) == player.state(1)
    assert metric(site, "kingsite_sockets") == {"1": 1, "2": 1}
    assert sum(metric(site, "kingsite_actions_total").values()) == 1
    player.next("watchers", lambda message: message["count"] == 1)

    second.kill()
    player.send(message_of(WON["steps"][1], 1))
    player.state(2)
    (third,) = wait_for(lambda: set(site.workers) - {first, second})
    # Nobody said goodbye for the dead worker's spectator: its record has to expire.
    player.next("watchers", lambda message: message["count"] == 0)
    assert on_worker(site, third, site.guest(), path).received[0]["state"]["version"] == 2
    assert site.log.count("Starting another") == 1

    site.stop(signal.SIGINT)
    assert site.process.returncode == 0
    assert has_ended(first)
    assert has_ended(third)
    assert len(site.log.splitlines()) == 2


def test_no_process_outlives_a_killed_supervisor(site):
    visitor = site.guest()
    visitor.socket(f"games/{visitor.start()['id']}").state()
    family = psutil.Process(site.process.pid).children(recursive=True)
    assert len(family) >= 2
    site.stop(signal.SIGKILL)
    wait_for(lambda: all(map(has_ended, family)))
    socket.create_server(("127.0.0.1", site.port)).close()
