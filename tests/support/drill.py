"""Players and spectators who carry on, as the page does, through whatever is done to the site.

The suite runs one round of faults, and `bench/faults.py` many.
"""

import asyncio
import contextlib
import json
import random
from collections import Counter

import httpx
import psycopg
import redis
from websockets import WebSocketException
from websockets.asyncio.client import connect

from game.models import Action, Game
from tests.support.programs import Postgres, Redis, wait_for
from tests.support.site import Site

_BROKEN = (OSError, TimeoutError, WebSocketException, httpx.TransportError)
_RETRY_AFTER = 0.1
_PACE = 0.05
_MOVES_EACH = 5


class Stage:
    """Two workers, on a PostgreSQL and a Redis that nothing else uses."""

    def __init__(self):
        with contextlib.ExitStack() as stack:
            self.postgres = stack.enter_context(contextlib.closing(Postgres()))
            self.redis = stack.enter_context(contextlib.closing(Redis()))
            env = {"DATABASE_URL": self.postgres.new_database(), "REDIS_URL": self.redis.url}
            self.site = stack.enter_context(contextlib.closing(Site("--workers", "2", **env)))
            self.close = stack.pop_all().close
        #: The worker that is never killed, so that a leak would show in it.
        self.survivor = self.site.workers[0]

    def sql(self, statement):
        with psycopg.connect(self.site.env["DATABASE_URL"], autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None


class Drill:
    def __init__(self, stage, *, players, spectators):
        self._stage, self._site = stage, stage.site
        self._cookies = [dict(self._site.player().http.cookies) for _ in range(players)]
        self._spectators = spectators
        self._moves = [0] * players
        self._sockets = set()
        self._stopping = False
        #: By game and version: each move that its player was told had been stored.
        self.acknowledged = {}
        #: By game and number: the newest version that each spectator has.
        self.seen = {}
        self.refusals = Counter()

    async def run(self, after_round):
        """Repeats all faults until `after_round()` is false, then checks what came of them."""
        async with asyncio.TaskGroup() as self._tasks:
            self._watching = set()
            players = [self._tasks.create_task(self._play(n)) for n in range(len(self._moves))]
            await self._everybody_moves()
            while True:
                await self._round()
                if not await asyncio.to_thread(after_round):
                    break
            self._stopping = True
            await asyncio.wait(players)
            await asyncio.to_thread(self._check)
            for task in self._watching:
                task.cancel()

    async def _round(self):
        stage = self._stage
        for worker in set(self._site.workers) - {stage.survivor}:
            worker.kill()
        await self._everybody_moves()
        await self._until(lambda: len(self._site.workers) == 2, "a new worker")

        stage.redis.stop()
        await self._everybody_moves()
        await asyncio.to_thread(stage.redis.start)
        await self._everybody_moves()

        refused = self.refusals["unavailable"]
        await asyncio.to_thread(stage.postgres.stop, "immediate")
        await self._until(lambda: self.refusals["unavailable"] > refused + 10, "refusals")
        await asyncio.to_thread(stage.postgres.start)
        await self._everybody_moves()

        for socket in self._sockets:
            socket.transport.abort()
        stage.sql(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        with redis.from_url(stage.redis.url) as client:
            for kind in ("normal", "pubsub"):
                client.client_kill_filter(_type=kind)
        await self._everybody_moves()

    def _check(self):
        with self._site.database():
            rows = Action.objects.values_list("game", "version", "type", "cells")
            stored = Counter((game, version, kind, *cells) for game, version, kind, cells in rows)
            versions = dict(Game.objects.values_list("id", "version"))
        for (game, version), (kind, cells) in self.acknowledged.items():
            assert stored[game, version, kind, *cells] == 1, (game, version)
        wait_for(
            lambda: all(seen == versions[game] for (game, _), seen in self.seen.items()),
            what="every spectator to have the newest state",
        )
        verified = self._site.run("verify")
        assert verified.returncode == 0, verified.stdout + verified.stderr
        assert self.refusals.keys() <= {"unavailable", "stale"}, self.refusals
        assert "Traceback" not in self._site.log, self._site.log

    async def _everybody_moves(self):
        goals = [moves + _MOVES_EACH for moves in self._moves]
        await self._until(lambda: all(map(int.__ge__, self._moves, goals)), "play to go on")

    @staticmethod
    async def _until(condition, what):
        await asyncio.to_thread(wait_for, condition, seconds=90, what=what)

    async def _play(self, number):
        cookies, luck = self._cookies[number], random.Random(number)
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": cookies["csrftoken"],
        }
        async with httpx.AsyncClient(headers=headers, timeout=30, trust_env=False) as http:
            while not self._stopping:
                game = await self._start(http)
                for spectator in range(self._spectators):
                    self.seen[game, spectator] = -1
                    self._watching.add(
                        task := self._tasks.create_task(self._watch(game, spectator))
                    )
                    task.add_done_callback(self._watching.discard)
                await self._connected(game, headers, self._move_on, number, luck)

    async def _start(self, http):
        while True:
            with contextlib.suppress(*_BROKEN):
                response = await http.post(f"{self._site.url}/api/v1/games", json={})
                if response.status_code != 503:
                    return response.raise_for_status().json()["id"]
                self.refusals[response.json()["code"]] += 1
            await asyncio.sleep(_RETRY_AFTER)

    async def _move_on(self, socket, number, luck):
        state = await self._next_state(socket)
        while state["legal"] and not self._stopping:
            cells, version = luck.choice(state["legal"]), state["version"]
            kind = "place" if state["phase"] == "placing" else "remove"
            move = json.dumps({"type": kind, "cell": cells[0], "cells": cells, "version": version})
            await socket.send(move)
            while state["version"] == version:
                state = await self._next_state(socket, resend=move)
            # After a cut, a move from the socket before may have got there first.
            self.acknowledged[state["id"], state["version"]] = tuple(state["last"].values())
            self._moves[number] += 1
            await asyncio.sleep(_PACE)

    async def _watch(self, game, number):
        async def follow(socket):
            while True:
                state = await self._next_state(socket)
                assert state["version"] >= self.seen[game, number], "a spectator went back"
                self.seen[game, number] = state["version"]
                if state["result"]:
                    return

        await self._connected(game, {}, follow)

    async def _connected(self, game, headers, work, *arguments):
        """Does `work` with a socket, again and again until it is done."""
        url = f"ws://127.0.0.1:{self._site.port}/ws/games/{game}/"
        options = {"additional_headers": headers, "proxy": None, "ping_interval": None}
        while True:
            with contextlib.suppress(*_BROKEN):
                async with connect(url, **options) as socket:
                    self._sockets.add(socket)
                    try:
                        return await work(socket, *arguments)
                    finally:
                        self._sockets.discard(socket)
            await asyncio.sleep(_RETRY_AFTER)

    async def _next_state(self, socket, resend=None):
        while (message := json.loads(await socket.recv()))["type"] != "state":
            if message["type"] == "error":
                self.refusals[message["code"]] += 1
                if resend and message["code"] == "unavailable":
                    await asyncio.sleep(_RETRY_AFTER)
                    await socket.send(resend)
        return message["state"]
