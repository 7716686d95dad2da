"""The direct write path, against a real server and a client library that checks every frame."""

import contextlib
import socket

import psutil
import pytest
from websockets.frames import Frame, Opcode

from kingsite.server.outlet import _frame
from tests.support.metrics import metric
from tests.support.programs import free_port, wait_for

MOVES = 700


@pytest.mark.parametrize("size", [0, 125, 126, 2**16 - 1, 2**16])
def test_a_frame_is_what_a_websocket_library_would_build(size):
    text = "ä" * (size // 2) + "x" * (size % 2)
    assert _frame(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)


@pytest.fixture
def patched_site(start_sites_from, make_site):
    """A site whose `outlet` module has been changed by one statement."""

    def make(statement):
        start_sites_from(f"""if True:
            import django, os
            os.environ["DJANGO_SETTINGS_MODULE"] = "kingsite.settings.serve"
            django.setup()
            from kingsite import cli
            from kingsite.server import outlet
            {statement}
            cli.main()""")
        return make_site(KINGSITE_METRICS=str(free_port()))

    return make


def stalled_game(site):
    """A game that has gone on and on, and a spectator's socket that has not been read meanwhile."""
    visitor = site.guest()
    path = f"games/{visitor.start('1')['id']}"
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", site.port))
    stalled = site.guest().socket(path, sock=narrow, max_queue=1, ping_interval=None)
    stalled.state()
    player, quick = visitor.socket(path), site.guest().socket(path)
    quick.state()
    for version in range(MOVES):
        player.send({"type": "undo" if version % 2 else "place", "cell": 5, "version": version})
    quick.state(MOVES)
    assert versions(quick) == list(range(MOVES + 1))
    return stalled, narrow.getsockname()[1]


def versions(reader):
    return [message["state"]["version"] for message in reader.received if "state" in message]


def test_a_slow_reader_delays_nobody_skips_versions_and_ends_on_the_newest(site):
    stalled, _ = stalled_game(site)
    stalled.state(MOVES)
    assert versions(stalled) == sorted(set(versions(stalled)))
    assert len(versions(stalled)) < MOVES * 0.7


@pytest.mark.one_stack("about the way from the hub to a socket")
def test_a_reader_who_never_reads_is_dropped(patched_site):
    site = patched_site("outlet.SEND_TIMEOUT = 0.2")
    _, port = stalled_game(site)

    def ports():
        return [c.raddr.port for c in psutil.Process(site.process.pid).net_connections() if c.raddr]

    wait_for(lambda: port not in ports())
    assert ports()
    assert metric(site, "kingsite_dropped_readers_total").total() == 1
    assert "Traceback" not in site.log


def read_until_dropped(connection):
    data = b""
    with contextlib.suppress(ConnectionResetError):
        while data.count(b"\x89\x0c") < 5 and (more := connection.recv(4096)):
            data += more
    assert data.count(b"\x89\x0c") < 5
    return data


@pytest.mark.one_stack("about the way from the hub to a socket")
def test_a_crowd_is_pinged_a_few_at_a_time_and_a_silent_socket_is_dropped(patched_site):
    site = patched_site(
        "from kingsite.server import daphne; daphne._CHECK_INTERVAL = 1;"
        "from kingsite.server.protocols import Socket; Socket.autoPingTimeout = 1"
    )
    path = f"/ws/games/{site.guest().start('1')['id']}/"
    request = (
        f"GET {path} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    )
    with contextlib.ExitStack() as stack:
        crowd = [
            stack.enter_context(socket.create_connection(("127.0.0.1", site.port), timeout=30))
            for _ in range(40)
        ]
        for member in crowd:
            member.sendall(request.encode())
        heard = [read_until_dropped(member) for member in crowd]
    # Autobahn puts the time into each ping.
    pings = sorted(int.from_bytes(data.split(b"\x89\x0c")[1][:8]) / 1e9 for data in heard)
    assert pings[-1] - pings[0] > 0.5


@pytest.mark.one_stack("about the way from the hub to a socket")
def test_without_the_direct_path_plain_asgi_delivers_the_same(patched_site):
    site = patched_site("outlet.DirectOutlet.suits = lambda protocol: False")
    stalled, _ = stalled_game(site)
    assert stalled.state(MOVES)["version"] == MOVES
    assert site.guest().socket("games/none").close_code() == 4404
