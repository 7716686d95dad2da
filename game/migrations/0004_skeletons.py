"""Works out what each existing name looks like. No name is changed or refused."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from game.models.names import skeleton


def fill(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    accounts = apps.get_model("game", "Player").objects.using(editor.connection.alias)
    players = list(accounts.only("name"))
    for player in players:
        player.skeleton = skeleton(player.name)
    accounts.bulk_update(players, ["skeleton"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("game", "0003_time_and_names")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
