"""Has every analysed game of an account judged again, in the background, to give it a review."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def queue(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    games = apps.get_model("game", "Game").objects.using(editor.connection.alias)
    results = games.filter(player__isnull=False, played=True).exclude(outcome="")
    results.exclude(kind="practice").update(to_analyse=True)


class Migration(migrations.Migration):
    dependencies = [("game", "0007_skill_and_puzzles")]
    operations = [migrations.RunPython(queue, migrations.RunPython.noop)]
