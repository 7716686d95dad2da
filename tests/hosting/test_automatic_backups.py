"""The backups that nobody asks for, and what else keeps an upgrade from risking the data."""

import contextlib
import gzip
import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from datetime import timedelta
from types import SimpleNamespace

import psycopg
import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from game.models import Player
from kingsite import files
from kingsite.database import automatic, backups, daily, versions
from kingsite.database.automatic import Kind
from kingsite.models import DailyBackup
from tests.support import stack
from tests.support.programs import free_port, plain_environment, wait_for
from tests.support.site import ROOT, Site

pytestmark = [pytest.mark.server, pytest.mark.one_stack("each names its own servers")]

OLD = ROOT / "tests/releases/0.1.0"


@pytest.fixture
def data(tmp_path):
    """The data directory of the `kingsite` fixture."""
    (folder := tmp_path / "data").mkdir()
    (folder / "static").symlink_to(stack.FOLDER / "static")
    return folder


@pytest.fixture
def old_site(data):
    packed = (OLD / "sqlite/kingsite.sqlite3.gz").read_bytes()
    (data / "kingsite.sqlite3").write_bytes(gzip.decompress(packed))


def lines_of(backup):
    return [json.loads(line) for line in gzip.decompress(backup.read_bytes()).splitlines()]


def assert_is_as_the_old_version_writes_it(backup, database="sqlite"):
    ours, theirs = lines_of(backup), lines_of(OLD / database / "backup.jsonl.gz")
    tables = [
        {line["model"]: set(line["fields"]) for line in lines if "fields" in line}
        for lines in (ours, theirs)
    ]
    assert tables[0] == tables[1]
    assert ours[-1] == theirs[-1], "the number of rows"
    games = [name for name in ours[0]["migrations"] if name.startswith("game.")]
    assert games == theirs[0]["migrations"]


def test_serve_backs_up_the_old_tables_before_it_migrates(old_site, data, make_site, kingsite):
    assert kingsite("backup", data / "by-hand.gz").returncode == 0
    assert_is_as_the_old_version_writes_it(data / "by-hand.gz")
    site = make_site(KINGSITE_DATA=str(data), KINGSITE_BACKUPS="", REDIS_URL="")
    [backup] = data.glob("backups/before-migration-*")
    assert str(backup) in site.log
    assert_is_as_the_old_version_writes_it(backup)

    site.player("late")
    assert site.run("restore", backup, "--force").returncode == 0
    [replaced] = data.glob("backups/before-restore-*")
    assert b'"late"' in gzip.decompress(replaced.read_bytes())
    assert "All match" in site.run("verify").stdout


def test_migrate_backs_up_postgresql_once_and_only_if_it_migrates(kingsite, tmp_path):
    env = {"DATABASE_URL": stack.postgres().new_database(), "KINGSITE_BACKUPS": str(tmp_path / "b")}
    with psycopg.connect(env["DATABASE_URL"]) as database:
        database.execute(gzip.decompress((OLD / "postgres/dump.sql.gz").read_bytes()))
    assert kingsite("migrate", "--plan", **env).returncode == 0
    assert not (tmp_path / "b").exists()
    assert [kingsite("migrate", **env).returncode for _ in range(2)] == [0, 0]
    [backup] = (tmp_path / "b").iterdir()
    assert_is_as_the_old_version_writes_it(backup, "postgres")


def test_the_lock_is_held_where_postgresql_ends_idle_transactions(kingsite):
    with psycopg.connect(url := stack.postgres().new_database()) as database:
        limit = "idle_in_transaction_session_timeout = '1s'"
        database.execute(f"ALTER DATABASE {database.info.dbname} SET {limit}")
    work = "import time, kingsite.database.schema as s\nwith s.exclusive_lock(): time.sleep(1.5)"
    assert kingsite("shell", "--command", work, DATABASE_URL=url).returncode == 0


@pytest.mark.parametrize(
    "command",
    ["serve --port 0", "runserver --noreload {port}", "migrate", "restore --force {backup}"],
)
def test_without_a_backup_nothing_is_migrated(old_site, data, kingsite, command):
    (data / "backups").write_text("a file is in the way")
    words = {"port": free_port(), "backup": OLD / "sqlite/backup.jsonl.gz"}
    before = (data / "kingsite.sqlite3").read_bytes()
    refused = kingsite(*(word.format(**words) for word in command.split()))
    [line] = refused.stderr.splitlines()
    assert (refused.returncode, "KINGSITE_BACKUPS: no backup could be made" in line) == (1, True)
    assert (data / "kingsite.sqlite3").read_bytes() == before


def test_every_way_in_refuses_a_newer_database(data, kingsite):
    shutil.copy(stack.prepared_sqlite(), data)
    with contextlib.closing(sqlite3.connect(data / "kingsite.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_migrations VALUES (999, 'later', '0001_new', '2030-01-01')"
        )
    commands = [
        *("serve --port 0", f"runserver --noreload {free_port()}", "migrate", "verify"),
        *(f"backup {data}/site.gz", "token ada", "clearsessions", "flush --no-input"),
    ]
    plain_asgi = subprocess.run(
        [sys.executable, "-m", "daphne", "--port", "0", "kingsite.asgi:application"],
        env=plain_environment(KINGSITE_DATA=str(data)),
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=60,
    )
    for refused in (plain_asgi, *(kingsite(*command.split()) for command in commands)):
        [line] = refused.stderr.splitlines()
        assert refused.returncode == 1
        assert "newer version of Kingsite, which added the migration later.0001_new" in line


def test_a_running_site_stops_once_a_newer_version_has_migrated(make_site, redis_server):
    site = make_site("--workers", "2", REDIS_URL=redis_server.url)
    with site.database():
        MigrationRecorder(connection).record_applied("game", "9001_later")
    site.process.wait(60)
    assert "newer version of Kingsite, which added the migration game.9001_later" in site.log


def test_two_hosts_make_one_daily_backup_and_tell_of_a_failure(make_site, kingsite, tmp_path):
    env = stack.full_environment()
    (tmp_path / "first").write_text("a file is in the way")
    first = make_site(**env, KINGSITE_BACKUPS=str(tmp_path / "first"))
    admin = first.player("ada")
    with first.database():
        Player.objects.update(is_staff=True)
        wait_for(lambda: DailyBackup.objects.exclude(failure="").exists())
        assert "The daily backup has failed: cannot use" in admin.http.get("/admin/").text
        assert "FAILED  backups: KINGSITE_BACKUPS" in first.run("doctor").stdout

        second = make_site("--workers", "2", **env, KINGSITE_BACKUPS=str(tmp_path / "second"))
        (tmp_path / "first").unlink()
        DailyBackup.objects.update(started_at=timezone.now() - timedelta(minutes=15))
        wait_for(lambda: DailyBackup.objects.exclude(made_at=None).exists(), seconds=120)
    assert "failed" not in admin.http.get("/admin/").text
    assert "ok      backups: the newest is from" in second.run("doctor").stdout
    [backup] = tmp_path.glob("*/daily-*")
    assert kingsite("restore", backup).returncode == 0


@pytest.fixture
def folder(db, settings, tmp_path):
    settings.KINGSITE_BACKUPS = tmp_path
    return tmp_path


@pytest.fixture
def put(folder, monkeypatch):
    """Puts a file into the folder, named as a backup that was made so many days ago."""

    def backup(kind, days, schema="any"):
        then = timezone.now() - timedelta(days=days)
        with monkeypatch.context() as patch:
            patch.setattr(timezone, "now", lambda: then)
            patch.setattr(versions, "applied", lambda: {schema})
            (path := automatic.prepare(kind)).write_bytes(b"x" * 1000)
        return path

    return backup


def test_a_backup_is_due_once_a_day_for_the_whole_site(put, settings, tmp_path):
    assert not daily._claim(), "a new site has nothing to lose"
    Player.objects.create_user("ada")
    put(Kind.DAILY, 1)
    assert [daily._claim(), daily._claim()] == [True, False]
    today = put(Kind.DAILY, 0)
    daily._record("")
    assert not daily._claim()
    settings.KINGSITE_BACKUPS = tmp_path / "another host"
    assert not daily._claim()
    settings.KINGSITE_BACKUPS = tmp_path
    today.unlink()
    assert daily._claim()


def test_the_newest_few_are_kept_and_none_for_long(folder, put, settings):
    (own_file := folder / "daily-mine.jsonl.gz").touch()
    kept = [put(Kind.DAILY, days / 2) for days in range(9)][:7]
    kept += [put(Kind.RESTORE, days) for days in (29, 31)][:1]
    # An upgrade that failed halfway, and then again at each restart.
    kept += [
        put(Kind.MIGRATION, 5, "old"),
        *[put(Kind.MIGRATION, it, "half") for it in range(4)][:1],
    ]
    settings.KINGSITE_URL = "https://another.example.org"
    kept += [put(Kind.DAILY, days) for days in (8, 31)][:1]
    settings.KINGSITE_URL = ""
    automatic.prune()
    assert set(folder.iterdir()) == {own_file, *kept}
    for path in kept[1:7]:
        path.unlink()
    over_a_week = put(Kind.DAILY, 7.1)
    automatic.prune()
    assert not over_a_week.exists()


def test_two_containers_with_the_same_paths_each_have_their_backups(
    old_site, data, kingsite, tmp_path
):
    shutil.copytree(data, second := tmp_path / "second", symlinks=True)
    assert kingsite("migrate", KINGSITE_BACKUPS=str(tmp_path / "shared")).returncode == 0
    data.rename(tmp_path / "first")
    second.rename(data)
    assert kingsite("migrate", KINGSITE_BACKUPS=str(tmp_path / "shared")).returncode == 0
    assert len(list((tmp_path / "shared").iterdir())) == 2


def test_an_upgrade_that_is_cut_off_again_and_again_keeps_its_first_backup(folder, put):
    put(Kind.MIGRATION, 20, "an earlier upgrade")
    tries = []
    for step in range(6):
        tries.append(put(Kind.MIGRATION, (6 - step) / 100, f"after {step} migrations"))
        automatic.prune()
    assert set(folder.iterdir()) == {tries[0], *tries[-2:]}


def test_backups_never_fill_the_disk(folder, put, monkeypatch):
    newest, second, _ = (put(Kind.DAILY, days) for days in (1, 2, 3))
    room = 3500

    def usage(path):
        used = sum(file.stat().st_size for file in folder.iterdir())
        return SimpleNamespace(total=2**40, free=200 * 2**20 + room - used)

    monkeypatch.setattr(shutil, "disk_usage", usage)
    automatic.prepare(Kind.DAILY)
    assert set(folder.iterdir()) == {newest, second}, "the oldest has made room"
    room = 0
    monkeypatch.setattr(backups.schema, "snapshot", contextlib.nullcontext)
    with pytest.raises(CommandError, match="less than 200 MB of the disk free"):
        automatic.make(Kind.MIGRATION)
    assert set(folder.iterdir()) == {newest, second}


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["killed", "stopped"])
def test_nothing_stays_of_a_restore_that_was_cut_off(data, make_site, how):
    shutil.copy(stack.prepared_sqlite(), data)
    command = Site.command("restore", OLD / "sqlite/backup.jsonl.gz")
    with subprocess.Popen(command, env=plain_environment(KINGSITE_DATA=str(data)), cwd=ROOT) as it:
        wait_for(lambda: list(data.glob("scratch-*/db")))
        files.remove_leftovers(data, scratch=True)
        assert list(data.glob("scratch-*/db")), "it is still in use"
        it.send_signal(how)
    if how == signal.SIGKILL:
        (data / ".kingsite-draft-a1b2c3d4").write_text("half a backup")
        make_site(KINGSITE_DATA=str(data), REDIS_URL="")
    assert [*data.glob("scratch-*"), *data.glob(".*draft*")] == []
