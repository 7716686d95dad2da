"""What processes share through Redis, and what they do without it."""

import asyncio
import contextlib
import json

import pytest
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.core.cache import cache
from django.test import Client
from redis import Redis

from game.hub import relay
from game.hub.core import Hub
from game.models import Player
from game.play.room import GameRoom
from game.play.schemas import Next
from game.races.room import RaceChanged
from game.refusals import Refusal
from game.runtime import limits, mutex, presence, redis
from kingsite.cache import SharedCache
from tests.support.loops import run
from tests.support.programs import frozen, wait_for

FEW = limits.Limit("few", per_second=0.001, burst=3)


@pytest.fixture
def client(redis_server, settings, monkeypatch):
    settings.REDIS_URL = redis_server.url
    monkeypatch.setattr(redis, "_paused_until", 0.0)
    with Redis.from_url(redis_server.url) as connected:
        yield connected


def allowed(limit, key="ada"):
    try:
        limits.spend(limit, key)
    except Refusal:
        return False
    return True


def test_an_allowance_is_kept_in_redis_and_fills_up_again(client):
    assert [allowed(FEW) for _ in range(4)] == [True, True, True, False]
    assert allowed(FEW, "bob")
    assert limits._local_bucket.cache_info().currsize == 0
    assert client.pttl("kingsite:limit:few:ada") > 0
    quick = limits.Limit("quick", per_second=5, burst=1)
    wait_for(lambda: not allowed(quick))
    wait_for(lambda: allowed(quick))


def test_limits_and_the_cache_go_on_locally_while_redis_is_away(client, redis_server):
    redis_server.stop()
    assert [allowed(FEW) for _ in range(4)] == [True, True, True, False]
    cache.set("tries", [1])
    assert cache.get("tries") == [1]
    redis_server.start()
    wait_for(lambda: allowed(FEW) and client.keys("kingsite:limit:*"))


@pytest.mark.django_db
def test_logging_in_works_while_redis_is_away(client, redis_server):
    Player.objects.create_user("ada", password="vier Könige")
    redis_server.stop()
    answer = Client().post("/accounts/login/", {"login": "ada", "password": "vier Könige"})
    assert answer.status_code == 302


def test_two_processes_have_one_cache(client):
    one, other = SharedCache("one", {}), SharedCache("other", {})
    assert (one.add("lock", True), other.add("lock", True)) == (True, False)
    one.set("tries", [1.5], timeout=60)
    assert other.get("tries") == [1.5]
    assert other.delete("tries")
    assert one.get("tries", "gone") == "gone"
    one.set("brief", 1, timeout=1)
    wait_for(lambda: other.get("brief") is None)


def test_presence_adds_up_the_others_and_forgets_the_dead(client):
    client.hset("kingsite:presence:watchers", "dead", json.dumps([1, {"game.a": 50}]))
    presence.exchange("one", {"game.a": 1})
    presence.exchange("two", {"game.a": 2, "game.b": 4})
    assert presence.exchange("three", {"game.a": 8}) == {"game.a": 3, "game.b": 4}
    assert presence.exchange("one", {}) == {"game.a": 10, "game.b": 4}
    assert not client.hexists("kingsite:presence:watchers", "dead")
    assert client.ttl("kingsite:presence:watchers") > 0


class End:
    """A relay with a layer of its own, as in a process."""

    def __init__(self, url, topics):
        self.events, self.gaps = [], []
        self.layer = RedisPubSubChannelLayer(hosts=[url])
        self.relay = relay.Relay(
            self.layer,
            topics=topics,
            on_event=lambda topic, event: self.events.append((topic, event)),
            on_gap=self.gaps.append,
        )

    async def __aenter__(self):
        self._task = asyncio.create_task(self.relay.run())
        await until(lambda: self.gaps)
        return self

    async def __aexit__(self, *_):
        self._task.cancel()
        await asyncio.wait([self._task], timeout=10)
        await self.layer.flush()


async def until(condition):
    await asyncio.to_thread(wait_for, condition)


def test_the_relay_drops_nothing_of_a_burst_over_many_topics(client, redis_server):
    topics = [f"game.{number}" for number in range(150)]
    sent = [(topics[0], Next(game=str(n))) for n in range(300)] + [
        (topic, RaceChanged()) for topic in topics
    ]

    async def scenario():
        async with End(redis_server.url, topics) as one, End(redis_server.url, topics) as other:
            await until(lambda: client.pubsub_numsub("asgi__group__game.149")[0][1] == 2)
            one.relay.post("game.unwatched", RaceChanged())
            for topic, event in sent:
                one.relay.post(topic, event)
            await until(lambda: len(other.events) >= len(sent))
            assert other.events == [(topic, event.model_dump()) for topic, event in sent]
            assert one.events == []
            assert len(client.client_list()) < 10

    run(scenario())


def test_relays_learn_which_topics_they_share_and_then_catch_up(client, redis_server):
    async def scenario():
        async with End(redis_server.url, ["game.a", "game.b"]) as first:
            await until(lambda: len(first.gaps) == 2)
            assert first.relay.is_alone("game.a")
            assert not first.relay.is_alone("game.of_no_socket_here")
            async with End(redis_server.url, ["game.a"]) as second:
                # Once on joining, and again when the other side has begun to send.
                await until(lambda: min(end.gaps.count("game.a") for end in (first, second)) > 1)
                async with End(redis_server.url, ["game.a"]) as third:
                    await until(lambda: len(third.gaps) > 1)
                    assert not any(end.relay.is_alone("game.a") for end in (first, second, third))
            assert first.relay.is_alone("game.b")
            first.relay.share(["game.b"])
            assert not first.relay.is_alone("game.b")
            assert first.events == []

    run(scenario())


def test_an_event_of_another_version_is_left_out():
    hub, room, received = Hub(), GameRoom("a"), []
    hub.rooms[room.topic], room.receive = room, received.append
    for content in ({"revision": 1}, {"type": "next", "game": "b"}):
        hub._deliver(room.topic, content)
    assert received == [Next(game="b")]


def test_the_relay_stops_even_if_a_write_swallows_its_cancellation(redis_server):
    writing = []

    async def swallow():
        with contextlib.suppress(asyncio.CancelledError):
            writing.append(True)
            await asyncio.Event().wait()

    async def scenario():
        async with End(redis_server.url, ["game.a"]) as end:
            end.relay._do(swallow)
            await until(lambda: writing)
        assert end._task.cancelled()

    run(scenario())


def test_the_relay_holds_a_bounded_number_of_events_for_a_redis_that_hangs(redis_server):
    async def scenario():
        async with End(redis_server.url, ["game.a"]) as end:
            with frozen(redis_server.process):
                for _ in range(3 * relay._MOST_WAITING):
                    end.relay.post("game.a", RaceChanged())
                assert end.relay._jobs.qsize() == relay._MOST_WAITING

    run(scenario())


def test_a_mutex_is_held_in_redis_and_expires_if_its_process_is_killed(client):
    with mutex.mutex("ada"):
        [key] = client.keys("kingsite:cache:*mutex:*")
        assert client.ttl(key) > 0
    assert not client.exists(key)


def test_nobody_releases_the_mutex_of_another(client, monkeypatch):
    with mutex.mutex("ada"):
        [key] = client.keys("kingsite:cache:*mutex:*")
        monkeypatch.setattr(mutex, "_TIMEOUT", 1)
        with mutex.mutex("ada"):
            pass
        assert client.exists(key), "one who has given up waiting leaves it"
        # As if this process had stood still, and another had taken the expired lock.
        client.set(key, 1)
    assert client.get(key) == b"1"
