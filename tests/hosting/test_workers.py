"""`kingsite serve --workers N`."""

import itertools
import signal
import socket
import sys

import psutil
import pytest

from kingsite.server import workers
from tests.plays import WON, message_of, timeless
from tests.support import stack
from tests.support.metrics import metric
from tests.support.programs import free_port, frozen, has_ended, wait_for

# The real command with less patience. SIGUSR1 blocks the event loop, and no other thread.
IMPATIENT = """
import runpy, signal, threading
from kingsite.server import workers

workers._HEARTBEAT_INTERVAL, workers._HEARTBEAT_TIMEOUT = 0.1, 4
signal.signal(signal.SIGUSR1, lambda *_: threading.Event().wait())
runpy.run_module("kingsite", run_name="__main__")
"""


@pytest.fixture
def site(make_site, redis_server):
    env = stack.environment() | {"REDIS_URL": redis_server.url}
    return make_site("--workers", "2", KINGSITE_METRICS=str(free_port()), **env)


@pytest.fixture
def impatient_site(start_sites_from, request):
    start_sites_from(IMPATIENT)
    return request.getfixturevalue("site")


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
    assert timeless(spectator.state(1)) == timeless(player.state(1))
    assert metric(site, "kingsite_sockets") == {"1": 1, "2": 1}
    assert sum(metric(site, "kingsite_actions_total").values()) == 1
    asked = "?name[]=kingsite_sockets"
    assert metric(site, "kingsite_sockets", query=asked) == {"1": 1, "2": 1}
    assert not metric(site, "kingsite_actions_total", query=asked)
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


@pytest.mark.one_stack("about the supervisor, and always with Redis")
def test_no_process_outlives_a_killed_supervisor(site):
    visitor = site.guest()
    visitor.socket(f"games/{visitor.start()['id']}").state()
    family = psutil.Process(site.process.pid).children(recursive=True)
    assert len(family) >= 2
    site.stop(signal.SIGKILL)
    wait_for(lambda: all(map(has_ended, family)))
    socket.create_server(("127.0.0.1", site.port)).close()


def replacement_of(site, worker, known):
    wait_for(lambda: has_ended(worker), seconds=60)
    (new,) = wait_for(lambda: set(site.workers) - set(known))
    return new


@pytest.mark.parametrize("hang", [signal.SIGSTOP, signal.SIGUSR1], ids=["stopped", "stuck"])
@pytest.mark.one_stack("about the supervisor, and always with Redis")
def test_a_worker_that_hangs_is_killed_and_replaced(impatient_site, hang):
    site = impatient_site
    healthy, hung = site.workers
    hung.send_signal(hang)
    new = replacement_of(site, hung, [healthy, hung])
    assert f"(process {hung.pid}): its event loop has not turned for 4 seconds" in site.log
    wait_for(lambda: len(metric(site, "kingsite_sockets")) == 2, seconds=60)
    assert set(site.workers) == {healthy, new}
    assert site.log.count("Killed worker") == site.log.count("Starting another") == 1

    visitor = site.guest()
    on_worker(site, new, visitor, f"games/{visitor.start('1')['id']}")


@pytest.mark.one_stack("about the supervisor, and always with Redis")
def test_a_worker_that_is_starting_has_more_time(impatient_site):
    site = impatient_site
    first, second = site.workers
    first.kill()
    starting = replacement_of(site, first, [first, second])
    with frozen(starting):
        # This one falls silent later, so it is the clock by which the other is overdue.
        second.suspend()
        wait_for(lambda: has_ended(second), seconds=60)
        assert not has_ended(starting)
    wait_for(lambda: "Killed worker" in site.log)
    assert site.log.count("Killed worker") == 1


def test_a_worker_that_never_starts_is_killed_once(monkeypatch):
    monkeypatch.setattr(sys, "orig_argv", ["python", "-c", "import signal; signal.pause()"])
    with socket.socket() as listener:
        worker = workers._Worker(listener)
    try:
        # Days on the clock between two looks, as after a sleep, count for nothing.
        with monkeypatch.context() as clocks:
            for clock in ("monotonic", "time"):
                clocks.setattr(workers.time, clock, itertools.count(1e10, 86_400).__next__)
            assert not any(worker.kill_if_hung() for _ in range(5000))
        verdicts = [why for _ in range(5000) if (why := worker.kill_if_hung())]
        assert verdicts == ["it has not started within 600 seconds"]
        assert worker.process.wait(30) == -signal.SIGKILL
    finally:
        worker.process.kill()
        worker.close()
