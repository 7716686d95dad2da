"""A version with further migrations restores every release's backups, but not the other way."""

import gzip
import json
import shutil

import psycopg
import pytest

from tests.releases.outside import RELEASES, TODAY, read

pytestmark = [pytest.mark.server, pytest.mark.one_stack("it starts both databases itself")]

MIGRATION = """
from django.db import migrations, models

def fill(apps, editor):
    {fill}

class Migration(migrations.Migration):
    dependencies = [{after!r}]
    operations = [{operations}, migrations.RunPython(fill)]
"""
#: Appended to today's files. The data migrations name no database, as most do not.
ADDITIONS = {
    "kingsite/settings/__init__.py": """
INSTALLED_APPS += ["later"]
MIGRATION_MODULES = {"sessions": "later.sessions"}
""",
    "later/models.py": """
from django.contrib.sessions.models import Session
from django.db import models

Session.add_to_class("device", models.TextField(default="unknown"))

class Badge(models.Model):
    player = models.ForeignKey("game.Player", models.CASCADE)
""",
    "later/migrations/__init__.py": "",
    "later/migrations/0001_initial.py": MIGRATION.format(
        after=("game", "9001_later"),
        operations="""migrations.CreateModel("Badge", [
            ("id", models.BigAutoField(primary_key=True)),
            ("player", models.ForeignKey("game.Player", models.CASCADE)),
        ])""",
        fill="""for player in apps.get_model("game", "Player").objects.all():
        apps.get_model("later", "Badge").objects.create(player=player)""",
    ),
    "later/sessions/__init__.py": "",
    "later/sessions/0001_initial.py": """
from importlib import import_module
Migration = import_module("django.contrib.sessions.migrations.0001_initial").Migration
""",
    "later/sessions/0002_device.py": MIGRATION.format(
        after=("sessions", "0001_initial"),
        operations='migrations.AddField("session", "device", models.TextField(default="unknown"))',
        fill='apps.get_model("sessions", "Session").objects.update(device="old")',
    ),
}
REPORT = """
import json
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import IntegrityError
from game.models import Action, Player, Token
from later.models import Badge

try:
    guarded = not Action.objects.update(type="undo")
except IntegrityError:
    guarded = True
Badge.objects.create(player=Player.objects.create_user("newcomer"))
print(json.dumps({
    "captions": [token.caption for token in Token.objects.all()],
    "devices": list({session.device for session in Session.objects.all()}),
    "badges": [badge.player.name for badge in Badge.objects.order_by("player")],
    "permissions": Permission.objects.filter(content_type__model="badge").count(),
    "guarded": guarded,
}))
call_command("verify")
"""


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    """Today's code with a renamed column, a new app, a change to a library's table, and data."""
    code = tmp_path_factory.mktemp("later")
    for package in ("kingsite", "game"):
        shutil.copytree(TODAY / package, code / package)
    (code / "frontend").symlink_to(TODAY / "frontend")
    (models,) = (
        path for path in code.glob("game/models/*.py") if "class Token(" in path.read_text()
    )
    models.write_text(models.read_text().replace("    label = ", "    caption = "))
    rename = MIGRATION.format(
        after=("game", max(path.stem for path in code.glob("game/migrations/0*.py"))),
        operations='migrations.RenameField("token", "label", "caption")',
        fill="""apps.get_model("game", "Token").objects.update(
        caption=models.functions.Upper("caption"))""",
    )
    for name, text in {**ADDITIONS, "game/migrations/9001_later.py": rename}.items():
        (code / name).parent.mkdir(parents=True, exist_ok=True)
        with (code / name).open("a") as file:
            file.write(text)
    return code


def assert_is_migrated(site, recorded):
    pupils = read(recorded / "site.json").get("provider's accounts", {}).values()
    report, verified = site.run("shell", "--no-imports", "--command", REPORT).splitlines()
    assert json.loads(report) == {
        "captions": ["FIRST BOT"],
        "devices": ["old"],
        "badges": ["ada", "Jörg", *pupils, "newcomer"],
        "permissions": 4,
        "guarded": True,
    }
    assert "All match" in verified


def refusal(site, *arguments):
    """The line with which `restore` refuses. It must leave the data directory as it was."""

    def files():
        return {path: path.is_file() and path.read_bytes() for path in site.data.iterdir()}

    before, finished = files(), site.attempt("restore", *arguments)
    assert finished.returncode == 1
    assert files() == before
    (line,) = finished.stderr.splitlines()
    return line


def with_key(site):
    """Any command would make one."""
    (site.data / "secret_key").write_text("k" * 50)
    return site


@pytest.mark.parametrize("target", ["sqlite", "postgres"])
@pytest.mark.parametrize("source", ["sqlite", "postgres"])
def test_an_older_backup_is_migrated(release, source, target, later, install):
    # One restore into each database starts without tables.
    site = install(target, later, migrated=(release, source) != (RELEASES[0], target))
    site.run("restore", release / source / "backup.jsonl.gz")
    assert_is_migrated(site, release / source)


def test_an_older_site_is_migrated_only_when_it_is_replaced(later, install, tmp_path):
    recorded, site = RELEASES[0] / "sqlite", with_key(install("sqlite", later))
    older, newer = recorded / "backup.jsonl.gz", tmp_path / "newer.gz"
    database = gzip.decompress((recorded / "kingsite.sqlite3.gz").read_bytes())
    (site.data / "kingsite.sqlite3").write_bytes(database)
    (site.data / "migration.lock").touch()
    assert "--force" in refusal(site, older)
    site.run("restore", older, "--force")
    site.run("backup", newer)
    # Its header names the migrations of all apps, so none runs twice.
    site.run("restore", newer, "--force")
    assert_is_migrated(site, recorded)

    today = with_key(install("sqlite"))
    assert "backup is from a newer version" in refusal(today, newer)
    shutil.copytree(site.data, today.data, ignore=lambda *_: ["static"], dirs_exist_ok=True)
    assert "database is from a newer version" in refusal(today, older, "--force")


@pytest.mark.parametrize("target", ["sqlite", "postgres"])
def test_a_damaged_backup_does_not_even_make_the_tables(target, install, tmp_path):
    text = gzip.decompress((RELEASES[0] / "sqlite/backup.jsonl.gz").read_bytes())
    # Well-formed, but against a constraint.
    (file := tmp_path / "site.gz").write_bytes(gzip.compress(text.replace(b'"won"', b'"now"')))
    site = with_key(install(target))
    assert "damaged" in refusal(site, file)
    if target == "postgres":
        with psycopg.connect(site.env["DATABASE_URL"]) as database:
            assert not database.execute("SELECT FROM pg_stat_user_tables").fetchall()
