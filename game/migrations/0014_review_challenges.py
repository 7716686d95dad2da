"""Has the answers to challenges judged in the background, like other games against the clock."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def queue(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    games = apps.get_model("game", "Game").objects.using(editor.connection.alias)
    answers = games.filter(kind="challenge", rules="classic", opening="", played=True)
    answers.exclude(outcome="").update(to_analyse=True)


class Migration(migrations.Migration):
    dependencies = [("game", "0013_entries_without_a_move")]
    operations = [migrations.RunPython(queue, migrations.RunPython.noop)]
