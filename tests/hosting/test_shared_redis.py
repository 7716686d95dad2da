"""Sites that use one Redis server."""

import shutil
from contextlib import closing

import psycopg
import pytest
import redis

from tests.plays import WON, message_of
from tests.support import stack
from tests.support.programs import Postgres, free_port, wait_for

pytestmark = pytest.mark.one_stack("it names its own servers")


def prefixes(client):
    """One for each serving process."""
    return [name.partition(b"specific")[0] for name in client.pubsub_channels("*specific*")]


@pytest.mark.parametrize(("database", "number"), [("sqlite", 0), ("sqlite", 1), ("postgres", 0)])
def test_a_site_and_its_copy_never_hear_each_other(make_site, redis_server, database, number):
    url = stack.full_environment()["DATABASE_URL"] if database == "postgres" else ""
    live = make_site(DATABASE_URL=url, REDIS_URL=redis_server.url, KINGSITE_RATE_LIMITS="on")
    ada = live.player()
    game = ada.start(WON["seed"])["id"]
    live.stop()
    # Not even a copy of every byte, which has more in common than a restored backup.
    env = live.env | {"REDIS_URL": f"{redis_server.url[:-1]}{number}"}
    if url:
        env["DATABASE_URL"] = stack.postgres().new_database(copy_of=url)
    else:
        copied = f"{env['KINGSITE_DATA']}-copy"
        env["KINGSITE_DATA"] = shutil.copytree(env["KINGSITE_DATA"], copied, symlinks=True)
    copy = make_site(**env)
    live.start()

    with redis.from_url(redis_server.url) as client:
        here, there = ada.socket(f"games/{game}"), ada.socket(f"games/{game}", site=copy)
        assert here.state() == there.state()
        wait_for(lambda: len(client.pubsub_channels(f"*game.{game}")) == 2)
        for version, step in enumerate(WON["steps"][:3]):
            there.send(message_of(step, version))
            there.state(version + 1)
        here.send(message_of(WON["steps"][0], 0))
        assert here.state(1)["version"] == 1
        own = set(prefixes(client))
        assert len(own) == 2
        assert all(key.startswith(tuple(own)) for key in client.scan_iter())
    for site in (live, copy):
        site.stop()


def test_hosts_share_a_name_however_they_reach_the_database(make_site, redis_server):
    url = stack.full_environment()["DATABASE_URL"]
    with psycopg.connect(url, autocommit=True) as database:
        database.execute("CREATE ROLE plain LOGIN IN ROLE pg_read_all_data, pg_write_all_data")
    for spelling in (url, url.replace("kingsite@127.0.0.1", "plain@localhost")):
        make_site(DATABASE_URL=spelling, REDIS_URL=redis_server.url)
    with redis.from_url(redis_server.url) as client:
        wait_for(lambda: len(prefixes(client)) == 2)
        assert len(set(prefixes(client))) == 1


def test_a_database_user_need_not_be_allowed_to_ask_for_the_identifier(make_site, redis_server):
    url = stack.full_environment()["DATABASE_URL"]
    with psycopg.connect(url, autocommit=True) as database:
        database.execute("CREATE ROLE modest LOGIN IN ROLE pg_read_all_data, pg_write_all_data")
        database.execute("REVOKE EXECUTE ON FUNCTION pg_control_system() FROM PUBLIC")
    for place in (url, stack.postgres().new_database(copy_of=url)):
        make_site(DATABASE_URL=place.replace("kingsite@", "modest@"), REDIS_URL=redis_server.url)
    with redis.from_url(redis_server.url) as client:
        wait_for(lambda: len(set(prefixes(client))) == 2)


def test_a_copy_of_the_whole_server_is_another_site(make_site, redis_server):
    with closing(Postgres()) as server, redis.from_url(redis_server.url) as client:
        url, port = server.new_database(), server.port
        live = make_site(DATABASE_URL=url, REDIS_URL=redis_server.url)
        [first] = wait_for(lambda: prefixes(client))
        live.stop()
        wait_for(lambda: not prefixes(client))
        # The very same files, as a snapshot has them.
        server.stop()
        server.port = free_port()
        server.start()
        url = url.replace(f":{port}/", f":{server.port}/")
        copy = make_site(DATABASE_URL=url, REDIS_URL=redis_server.url)
        assert wait_for(lambda: prefixes(client)) != [first]
        copy.stop()
