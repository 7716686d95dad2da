"""Set-ups that hosts really have, and what `kingsite doctor` says of them."""

import contextlib
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import patch
from urllib.parse import quote

import psycopg
import pytest
import redis
from django.core.management import CommandError
from django.utils import timezone
from websockets.frames import Opcode

from game.models import Heartbeat
from kingsite import doctor
from kingsite.doctor import REDIS_RIGHTS
from tests.plays import WON, message_of
from tests.support import stack
from tests.support.programs import PgBouncer, Postgres, free_port, wait_for
from tests.support.silent_client import read_until_dropped
from tests.support.site import ROOT

pytestmark = [pytest.mark.one_stack("each names its own servers"), pytest.mark.server]


def play_some(site):
    ada = site.player()
    table = ada.socket(f"games/{ada.start(WON['seed'])['id']}")
    for version, step in enumerate(WON["steps"]):
        table.send(message_of(step, version))
        state = table.state(version + 1)
    assert state["phase"] == "won"


def findings(site, *arguments, **env):
    with patch.dict(site.env, env):
        lines = site.run("doctor", *arguments).stdout.splitlines()
    assert len(lines) == 10
    return [line.removeprefix("FAILED  ") for line in lines if not line.startswith("ok")]


def test_behind_pgbouncer_servers_start_at_once_and_leave_nothing_to_other_clients(make_site):
    direct = stack.postgres().new_database()
    with contextlib.closing(PgBouncer(stack.postgres().port)) as pooler:
        url = direct.replace(f":{stack.postgres().port}/", f":{pooler.port}/")
        with ThreadPoolExecutor(2) as pool:
            sites = list(pool.map(lambda _: make_site(DATABASE_URL=url), range(2)))
        for site in sites:
            play_some(site)
        with psycopg.connect(url, autocommit=True, prepare_threshold=None) as other:
            for _ in range(20):
                assert other.execute("SHOW statement_timeout").fetchone() == ("0",)
                assert not other.execute("SELECT * FROM pg_prepared_statements").fetchall()
            assert not other.execute(
                "SELECT * FROM pg_locks WHERE locktype = 'advisory'"
            ).fetchall()
        assert findings(sites[0]) == []
        assert "All match" in sites[0].run("verify").stdout
        for site in sites:
            site.stop()


def test_postgresql_over_tls_needs_the_home_that_the_unit_gives(make_site, kingsite, tmp_path):
    unit = (ROOT / "deploy/kingsite.service").read_text()
    assert re.search(r"^Environment=HOME=/var/lib/kingsite\b", unit, re.MULTILINE)
    assert "\nStateDirectory=kingsite\n" in unit
    with contextlib.closing(Postgres(tls=True)) as postgres:
        url = postgres.new_database()
        # A home that cannot be looked into, even by root.
        (hidden := tmp_path / "hidden").symlink_to(hidden)
        doctor_it = ("doctor", "--url", f"http://127.0.0.1:{free_port()}")
        failed = kingsite(*doctor_it, DATABASE_URL=f"{url}?sslmode=require", HOME=str(hidden))
        assert "FAILED  database: DATABASE_URL" in failed.stdout
        site = make_site(DATABASE_URL=f"{url}?sslmode=require", HOME=str(tmp_path))
        play_some(site)
        assert "with TLS" in site.run("doctor", "--url", site.url).stdout
        folder = quote(str(postgres.socket_folder), safe="")
        assert findings(site, DATABASE_URL=url.replace("127.0.0.1", folder)) == []
        site.stop()


def test_a_database_that_is_not_in_utf8_is_refused(kingsite):
    url = stack.postgres().new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE ascii ENCODING SQL_ASCII TEMPLATE template0")
    refused = kingsite("serve", "--port", 0, DATABASE_URL=f"{url.rpartition('/')[0]}/ascii")
    assert (refused.returncode, len(refused.stderr.splitlines())) == (1, 1)
    assert "DATABASE_URL: the database has the encoding SQL_ASCII" in refused.stderr


def test_a_redis_user_without_channels_is_one_line_and_the_documented_rights_suffice(
    make_site, redis_server
):
    assert REDIS_RIGHTS in (ROOT / "docs/hosting.md").read_text()
    with redis.from_url(redis_server.url) as admin:
        admin.execute_command("ACL SETUSER ks on >pw ~* +@all")
        url = redis_server.url.replace("//", "//ks:pw@")
        site = make_site(REDIS_URL=url, KINGSITE_RATE_LIMITS="on")
        wait_for(lambda: sum(entry["count"] for entry in admin.acl_log()) > 5, what="retries")
        wait_for(lambda: "Redis is away" in site.log)
        assert site.log.count("Redis is") == 1
        assert site.guest().http.get("/healthz").json()["status"] == "degraded"
        assert [REDIS_RIGHTS in finding for finding in findings(site)] == [True]

        admin.execute_command(f"ACL SETUSER ks reset on >pw {REDIS_RIGHTS}")
        wait_for(lambda: "Redis is back" in site.log)
        admin.acl_log_reset()
        play_some(site)
        csrf = {"X-CSRFToken": (guest := site.guest()).http.cookies["csrftoken"]}
        guest.http.post("/accounts/login/", data={"login": "ada", "password": "no"}, headers=csrf)
        wait_for(lambda: guest.http.get("/healthz").json()["status"] == "ok")
        assert findings(site) == []
        # From Redis 7.2 on, the client also offers its name, and does not mind being refused.
        assert [it for it in admin.acl_log() if not it["object"].startswith("client|")] == []
        with redis.from_url(url) as user:
            for command in (
                "FLUSHALL",
                "FLUSHDB",
                "SWAPDB 0 1",
                "KEYS *",
                "SCAN 0",
                "CLIENT PAUSE 1",
            ):
                with pytest.raises(redis.exceptions.NoPermissionError):
                    user.execute_command(*command.split())


def test_the_doctor_says_what_to_change(make_site):
    site = make_site()
    assert findings(site) == []
    assert "KINGSITE_DEBUG=off" in findings(site, KINGSITE_DEBUG="on")[0]
    assert "must start with http" in site.run("doctor", "--url", f"127.0.0.1:{site.port}").stderr
    nobody = f"127.0.0.1:{free_port()}"
    provider = {
        f"KINGSITE_OIDC_{name}": f"http://{nobody}" for name in ("URL", "CLIENT_ID", "SECRET")
    }
    [no_provider] = findings(site, **provider | {"KINGSITE_OIDC_URL": site.url})
    assert no_provider.startswith("provider: check KINGSITE_OIDC_URL")
    [no_database] = findings(site, DATABASE_URL=f"postgres://{nobody}/kingsite")
    assert no_database.startswith("database: DATABASE_URL")
    site.stop()
    with site.database():
        Heartbeat.objects.update_or_create(
            pk=1, defaults={"at": timezone.now() + timedelta(hours=1)}
        )
    found = findings(site, EMAIL_URL=f"smtp://{nobody}", REDIS_URL=f"redis://{nobody}", **provider)
    named = ["REDIS_URL", "EMAIL_URL", "KINGSITE_OIDC_URL", "NTP", "KINGSITE_URL", "KINGSITE_URL"]
    assert [name in finding for name, finding in zip(named, found, strict=True)] == [True] * 6


def test_the_doctor_finds_a_full_disk(monkeypatch):
    monkeypatch.setattr(doctor, "_LEAST_FREE", 2**60)
    with pytest.raises(CommandError, match="MB more in"):
        doctor.checks("")["disk"]()


def test_no_second_ping_is_sent_while_one_waits_for_its_answer(start_sites_from, make_site):
    start_sites_from("""if True:
        import django, os
        os.environ["DJANGO_SETTINGS_MODULE"] = "kingsite.settings.serve"
        django.setup()
        from kingsite import cli
        from kingsite.server import daphne
        daphne._CHECK_INTERVAL = 1
        cli.main()""")
    site = make_site()
    # It is dropped after three rounds, within which another would be due.
    client = read_until_dropped(site, "/ws/lobby/?boards=0")
    pings = sum(getattr(it, "opcode", 0) == Opcode.PING for it in client.events_received())
    assert pings == 1
