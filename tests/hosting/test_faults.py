"""What happens when the things that the site stands on fail."""

import contextlib
import sqlite3
from datetime import timedelta
from pathlib import Path

import psutil
import psycopg
import pytest
from django.db.models import F

from game.models import Game, Heartbeat
from tests.plays import WON, message_of
from tests.support import loops
from tests.support.drill import Drill, Stage
from tests.support.programs import frozen, wait_for
from tests.support.races import pass_time, race_of
from tests.support.site import Site

pytestmark = [pytest.mark.server, pytest.mark.one_stack("each test names its database")]

FIRST, SECOND = (message_of(step, version) for version, step in enumerate(WON["steps"][:2]))


@pytest.fixture(scope="module")
def shared_stage():
    with contextlib.closing(Stage()) as stage:
        yield stage


@pytest.fixture
def stage(shared_stage, borrow_site):
    site = borrow_site(shared_stage.site)
    # Each worker finds out for itself that an outage is over.
    for worker in site.workers:
        with site.only(worker):
            wait_for(lambda: site.guest().http.get("/healthz").json()["status"] == "ok")
    return shared_stage


@pytest.fixture(scope="module")
def _on_sqlite():
    with contextlib.closing(Site(DATABASE_URL="")) as site:
        yield site


@pytest.fixture
def on_sqlite(_on_sqlite, borrow_site):
    return borrow_site(_on_sqlite)


def playing(visitor):
    socket = visitor.socket(f"games/{visitor.start(WON['seed'])['id']}")
    socket.game = socket.state()["id"]
    return socket


def answer(socket, action):
    """The code of the refusal, or the new version. An earlier version may come again meanwhile."""
    socket.send(action)
    while True:
        message = socket.receive()
        if message["type"] == "error":
            return message["code"]
        if message["type"] == "state" and message["state"]["version"] > action["version"]:
            return message["state"]["version"]


def assert_writes_are_refused(site, visitor, socket, stranger):
    assert answer(socket, FIRST) == "unavailable"
    for response in (visitor.post(f"games/{socket.game}/actions", FIRST), stranger.post("games")):
        assert (response.status_code, response.json()["code"]) == (503, "unavailable")
        assert response.headers["Retry-After"]
    form = {"csrfmiddlewaretoken": stranger.http.cookies["csrftoken"]}
    page = stranger.http.post("/games/", data=form)
    assert (page.status_code, "database is not available" in page.text) == (503, True)


def test_no_move_is_lost_through_a_round_of_faults(stage):
    drill = Drill(stage, players=6, spectators=3)
    loops.run(drill.run(after_round=lambda: False))
    assert len(drill.acknowledged) > 150
    assert drill.refusals["unavailable"]


def test_without_postgresql_everything_is_refused_and_then_goes_on(stage):
    site = stage.site
    visitor, stranger = site.player(), site.guest()
    socket = playing(visitor)
    seen = len(site.log)
    stage.postgres.stop()
    try:
        # If each waited for the pool, these would take longer than any test may.
        assert {answer(socket, FIRST) for _ in range(100)} == {"unavailable"}
        assert_writes_are_refused(site, visitor, socket, stranger)
        for path in ("/", f"/games/{socket.game}/", "/accounts/login/", "/admin/", "/nowhere/"):
            assert visitor.http.get(path).status_code == 503, path
        bot = site.guest(Authorization="Bearer any")
        assert bot.get("games").json()["code"] == "unavailable"
        assert visitor.socket(f"games/{socket.game}").close_code() == 4503
        health = visitor.http.get("/healthz")
        assert health.status_code == 503
        assert health.json() == {"status": "down", "database": "away", "redis": "ok"}
    finally:
        stage.postgres.start()
    wait_for(lambda: answer(socket, FIRST) == 1)
    assert len(site.log[seen:].splitlines()) <= 2, "one line for each worker"


def test_a_postgresql_that_hangs_gets_refusals_too(stage):
    visitor = stage.site.player()
    socket = playing(visitor)
    postmaster = stage.postgres.process
    with frozen(postmaster), frozen(*postmaster.children()):
        socket.send(FIRST)
        assert visitor.http.get("/healthz").status_code == 503
        assert socket.next("error")["code"] == "unavailable"
    wait_for(lambda: answer(socket, FIRST) == 1)


def test_connections_that_were_cut_while_idle_cost_no_refusal(stage):
    with stage.site.only(stage.survivor):
        visitor = stage.site.player()
        socket = playing(visitor)
        wait_for(lambda: answer(socket, FIRST) == 1)
        stage.sql(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        for version, step in list(enumerate(WON["steps"]))[1:7]:
            assert answer(socket, message_of(step, version)) == version + 1
        assert visitor.get("games").status_code == 200


def test_a_slow_query_delays_no_other_socket(stage):
    with stage.site.only(stage.survivor):
        stuck, free = playing(stage.site.guest()), playing(stage.site.guest())
    with psycopg.connect(stage.site.env["DATABASE_URL"]) as holder:
        holder.execute("SELECT 1 FROM game_game WHERE id = %s FOR UPDATE", [stuck.game])
        stuck.send(FIRST)
        wait_for(lambda: stage.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
        assert answer(free, FIRST) == 1
    assert stuck.state(1)["version"] == 1


def test_a_move_refused_behind_a_lock_is_not_stored_later(stage):
    with stage.site.only(stage.survivor):
        socket = playing(stage.site.guest())
    with psycopg.connect(stage.site.env["DATABASE_URL"]) as holder:
        holder.execute("SELECT 1 FROM game_game WHERE id = %s FOR UPDATE", [socket.game])
        assert answer(socket, FIRST) == "unavailable"
        assert not stage.sql("SELECT 1 FROM pg_locks WHERE NOT granted")
    assert answer(socket, {**FIRST, "cell": 9}) == 1
    assert stage.sql(f"SELECT line FROM game_game WHERE id = '{socket.game}'") == [("p9",)]


@contextlib.contextmanager
def failing_updates(stage, body):
    stage.sql(
        f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN {body}; END$$;"
        "CREATE TRIGGER fail BEFORE INSERT OR UPDATE ON game_game"
        " FOR EACH ROW EXECUTE FUNCTION fail()"
    )
    try:
        yield
    finally:
        stage.sql("DROP FUNCTION fail CASCADE")


@pytest.mark.parametrize("condition", ["disk_full", "read_only_sql_transaction"])
def test_a_postgresql_that_takes_no_writes_refuses_moves(stage, condition):
    visitor = stage.site.player()
    socket = playing(visitor)
    with failing_updates(stage, f"RAISE {condition}"):
        assert_writes_are_refused(stage.site, visitor, socket, stage.site.guest())
    assert answer(socket, FIRST) == 1


def test_a_failing_row_does_not_bring_its_sealed_seed_into_the_log(shared_stage, django_db_blocker):
    site = shared_stage.site
    visitor = site.guest()
    state = wait_for(lambda: (sent := visitor.post("games")).is_success and sent.json())
    with django_db_blocker.unblock(), site.database():
        seed = Game.objects.get(pk=state["id"]).seed
    seen = len(site.log)
    with failing_updates(shared_stage, "NEW.score = 52; RETURN NEW"):
        sent = visitor.post(f"games/{state['id']}/actions", {"type": "resign", "version": 0})
    assert sent.status_code == 500
    assert "only_a_win_scores_52" in site.log[seen:]
    assert seed not in site.log + sent.text


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs Linux")
def test_a_full_disk_refuses_moves_and_loses_nothing(on_sqlite):
    visitor, stranger = on_sqlite.player(), on_sqlite.guest()
    socket = playing(visitor)
    server = psutil.Process(on_sqlite.process.pid)
    usual = server.rlimit(psutil.RLIMIT_FSIZE)
    # No file can be written past this size, which leaves room for the log only.
    server.rlimit(psutil.RLIMIT_FSIZE, (4000, usual[1]))
    try:
        assert_writes_are_refused(on_sqlite, visitor, socket, stranger)
    finally:
        server.rlimit(psutil.RLIMIT_FSIZE, usual)
    assert [answer(socket, FIRST), answer(socket, SECOND)] == [1, 2]
    assert on_sqlite.run("verify").returncode == 0


def test_moves_do_not_queue_up_behind_a_database_that_hangs(on_sqlite):
    sockets = [playing(on_sqlite.guest()) for _ in range(12)]
    path = Path(on_sqlite.env["KINGSITE_DATA"]) / "kingsite.sqlite3"
    with contextlib.closing(sqlite3.connect(path)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        for socket in sockets:
            socket.send(FIRST)
        # The last first: in turn, at five seconds each, it would wait longer than a read may.
        assert {socket.next("error")["code"] for socket in reversed(sockets)} == {"unavailable"}
    assert {answer(socket, FIRST) for socket in sockets} == {1}


def test_a_race_outlasts_a_server_that_was_away_for_longer_than_the_idle_minute(on_sqlite):
    with on_sqlite.database():
        ada, bob = on_sqlite.player(), on_sqlite.player()
        race, state, _ = race_of(ada, bob)
        wait_for(Heartbeat.objects.exists)
        on_sqlite.stop()
        pass_time(race["id"], seconds=90)
        Heartbeat.objects.update(at=F("at") - timedelta(seconds=90))
        on_sqlite.start()
        moved = ada.play(state, Game.objects.get(pk=state["id"]).position.legal_moves[:1])
        assert moved["result"] is None
        race = ada.get(f"races/{race['id']}").json()
        assert (race["status"], race["void"], race["rated"]) == ("running", True, False)
