"""Two servers that share only PostgreSQL, Redis and the secret key are one site."""

import contextlib
import itertools
from concurrent.futures import ThreadPoolExecutor

import msgpack
import pytest
import redis
from django.conf import settings
from pyrate_limiter import RedisStateStore

from game.runtime import limits
from tests.plays import WON, message_of
from tests.support import stack
from tests.support.lobby import games_where
from tests.support.programs import Redis, frozen, wait_for
from tests.support.races import race_of
from tests.support.site import Site

pytestmark = pytest.mark.one_stack("always on PostgreSQL and Redis")

_addresses = (f"198.51.100.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def shared_redis():
    with contextlib.closing(Redis()) as server:
        yield server


@pytest.fixture(scope="module")
def _sites(shared_redis, tmp_path_factory):
    env = {
        "DATABASE_URL": stack.postgres().new_database(),
        "REDIS_URL": shared_redis.url,
        "KINGSITE_RATE_LIMITS": "on",
        "KINGSITE_TRUSTED_PROXIES": "127.0.0.1",
    }
    data = tmp_path_factory.mktemp("other-host")
    (data / "static").symlink_to(stack.FOLDER / "static")
    elsewhere = {"KINGSITE_DATA": str(data), "KINGSITE_SECRET_KEY": settings.SECRET_KEY}
    # Both at once on an empty database, so that both want to migrate it.
    with ThreadPoolExecutor() as threads, contextlib.ExitStack() as sites:
        starts = [threads.submit(Site, **env), threads.submit(Site, **env, **elsewhere)]
        for start in (start for start in starts if not start.exception()):
            sites.callback(start.result().close)
        yield [start.result() for start in starts]


@pytest.fixture
def sites(_sites, borrow_site, shared_redis):
    with redis.from_url(shared_redis.url) as client:
        wait_for(lambda: len(client.pubsub_channels("kingsite:*specific*")) == 2)
    for site in _sites:
        wait_for(lambda site=site: health(site) == "ok")
        # Or a line about an earlier test's outage could appear during this one.
        wait_for(
            lambda site=site: site.log.count("Redis is away") == site.log.count("Redis is back")
        )
    return [borrow_site(site) for site in _sites]


@pytest.fixture
def client(shared_redis):
    with redis.from_url(shared_redis.url) as connected:
        yield connected


def health(site):
    return site.guest().http.get("/healthz").raise_for_status().json()["status"]


def across(sites):
    """Someone whose game has its player's socket on one server, and a spectator on the other."""
    visitor = sites[0].player()
    path = f"games/{visitor.start(WON['seed'])['id']}"
    player, spectator = visitor.socket(path), sites[1].guest().socket(path)
    assert player.state() == spectator.state()
    return visitor, player, spectator


def move(player, spectator, version):
    player.send(message_of(WON["steps"][version], version))
    assert player.state(version + 1)["board"] == spectator.state(version + 1)["board"]


def prefix_in(client):
    """What the keys and channels of the one site on that Redis begin with."""
    key = wait_for(lambda: client.keys("*:presence:watchers"))[0].decode()
    return key.removesuffix(":presence:watchers")


def assert_relayed(visitor, spectator, client):
    """States would also arrive by way of the database. News of the next game cannot."""
    game = spectator.received[0]["state"]["id"]
    wait_for(lambda: client.pubsub_numsub(f"{prefix_in(client)}__group__game.{game}")[0][1] == 2)
    assert visitor.start("2")["id"] == spectator.next("next")["game"]


def test_states_pass_through_redis_once_another_server_follows_the_game(sites, client):
    visitor = sites[0].player()
    game = visitor.start(WON["seed"])["id"]
    player, tap = visitor.socket(f"games/{game}"), client.pubsub(ignore_subscribe_messages=True)
    player.state()
    tap.subscribe(f"{prefix_in(client)}__group__game.{game}")
    player.send(message_of(WON["steps"][0], 0))
    player.state(1)
    spectator = sites[1].guest().socket(f"games/{game}")
    spectator.state(1)
    player.next("watchers")
    move(player, spectator, 1)

    def relayed_version():
        event = msgpack.unpackb(heard["data"])["event"] if (heard := tap.get_message()) else {}
        return event.get("player", {}).get("version")

    assert wait_for(relayed_version) == 2
    tap.close()


def test_guesses_on_both_servers_are_counted_together(sites, client):
    _, player, there = across(sites)
    game = player.received[0]["state"]["id"]
    here = sites[0].guest().socket(f"games/{game}")
    here.state()
    wait_for(lambda: client.pubsub_numsub(f"{prefix_in(client)}__group__game.{game}")[0][1] == 2)
    there.next("watchers", lambda message: message["count"] == 2)
    for spectator, cell in ((here, 5), (there, 6)):
        spectator.send({"type": "guess", "version": 0, "cell": cell})
        spectator.send({"type": "ping"})
        spectator.next("pong")
    move(player, there, 0)
    for spectator in (here, there):
        counted = spectator.next("guesses", lambda message: sum(message["audience"]) == 2)
        assert counted["audience"][5:7] == [1, 1]


def test_moves_watchers_and_sessions_cross_over(sites, client):
    visitor, player, spectator = across(sites)
    game = player.received[0]["state"]["id"]
    move(player, spectator, 0)
    with visitor.socket(f"games/{game}", site=sites[1]).connection as second_tab:
        second_tab.send('{"type": "undo", "version": 1}')
        assert player.state(2)["last"]["type"] == "undo"
    sites[0].guest().socket(f"games/{game}")
    for socket in (player, spectator):
        socket.next("watchers", lambda message: message["count"] == 2)
    assert game in [listed["id"] for listed in sites[1].guest().get("games").json()["games"]]
    assert_relayed(visitor, spectator, client)


def test_a_race_and_the_lobby_cross_over(sites):
    ada, bob = (site.player() for site in sites)
    with sites[0].database():
        race, hers, _ = race_of(ada, bob)
    lobby, room = bob.socket("lobby"), bob.socket(f"races/{race['id']}")
    first = {"type": "place", "cell": hers["legal"][0][0], "version": 0}
    ada.post(f"games/{hers['id']}/actions", first).raise_for_status()
    games_where(lobby, lambda games: hers["id"] in games)
    for racer in (bob, ada):
        racer.post(f"races/{race['id']}/leave").raise_for_status()
    ended = room.next("race", lambda message: message["race"]["status"] == "finished")
    assert ended["race"]["seed"] == ada.get(f"games/{hers['id']}").json()["seed"] is not None


def test_the_limit_on_actions_is_shared(sites, client):
    visitor = sites[0].player()
    key = f"{prefix_in(client)}:limit:actions:{visitor.account.pk}"
    assert visitor.post("games", {"seed": "3"}).status_code == 201
    # As if it had been spent for the next minute, on whichever server.
    limits._take(RedisStateStore(client, key), limits.ACTIONS, client.time()[0] + 70, cost=1)
    for site in sites:
        visitor.http.base_url = site.url
        assert visitor.post("games").json()["code"] == "too_fast"


def test_failed_logins_are_counted_for_the_account_on_both(sites):
    name = sites[0].player().name
    pages = []
    for site in sites * 3:
        guesser = site.guest(**{"X-Forwarded-For": next(_addresses)}).http
        form = {"login": name, "password": "?", "csrfmiddlewaretoken": guesser.cookies["csrftoken"]}
        pages.append("Too many wrong passwords" in guesser.post("/accounts/login/", data=form).text)
    assert pages == [False] * 5 + [True]


def test_the_sockets_of_an_address_are_counted_on_both(sites, client):
    path = f"games/{sites[0].guest().start()['id']}"
    school = sites[0].guest(**{"X-Forwarded-For": next(_addresses)})
    half = limits.SOCKETS_PER_ADDRESS // 2
    held = [
        school.socket(path, site=site, ping_interval=None) for site in sites for _ in range(half)
    ]
    assert all(socket.state() for socket in held)

    def first_message(site):
        with (socket := school.socket(path, site=site)).connection:
            return socket.receive()

    for site in sites:
        wait_for(lambda site=site: first_message(site).get("code") == "too_fast")
    assert sites[1].guest().socket(path).state(), "another address is not affected"
    held[0].connection.close()
    wait_for(lambda: first_message(sites[1])["type"] == "state")
    assert len(client.client_list()) < 30, "sockets have no Redis connections of their own"


def test_a_quiet_game_outlasts_every_timeout_of_redis(sites, client):
    visitor, player, spectator = across(sites)
    seen = [len(site.log) for site in sites]
    client.config_set("timeout", 3)
    try:
        # Longer than the server's timeout, the client's (5 s) and the relay's own (6 s).
        began = client.time()[0]
        wait_for(lambda: client.time()[0] > began + 7)
        move(player, spectator, 0)
        assert_relayed(visitor, spectator, client)
    finally:
        client.config_set("timeout", 0)
    assert [len(site.log) for site in sites] == seen


def test_play_goes_on_while_redis_is_away_and_the_relay_comes_back(sites, shared_redis, client):
    visitor, player, spectator = across(sites)
    seen = len(sites[0].log)
    shared_redis.stop()
    try:
        move(player, spectator, 0)
        assert health(sites[0]) == "degraded"
        assert sites[1].guest().start()["version"] == 0
        wait_for(lambda: "Redis is away" in sites[0].log[seen:])
    finally:
        shared_redis.start()
    move(player, spectator, 1)
    assert_relayed(visitor, spectator, client)
    # A relay says so when its own heartbeat has come back, which may be after it has relayed.
    wait_for(lambda: "Redis is back" in sites[0].log[seen:])
    assert len(sites[0].log[seen:].splitlines()) == 2


def test_play_goes_on_while_redis_hangs(sites, shared_redis):
    _, player, spectator = across(sites)
    with frozen(shared_redis.process):
        for version in range(3):
            move(player, spectator, version)


def test_the_spectators_of_a_stopped_server_are_forgotten(sites):
    _, player, _ = across(sites)
    player.next("watchers", lambda message: message["count"] == 1)
    sites[1].stop()
    assert sites[1].process.returncode == 0
    player.next("watchers", lambda message: message["count"] == 0)
    sites[1].start()
