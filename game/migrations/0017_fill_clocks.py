"""Actions from the first release have no clock. Theirs follows from when they were made."""

from importlib import import_module

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import BigIntegerField, F, Func, OuterRef, Subquery
from django.db.models.functions import Coalesce, Greatest

triggers = import_module("game.migrations.0002_history_is_final")

# On SQLite, Django gives a duration as a number of microseconds.
_IN_MS = {
    "sqlite": "(%(expressions)s) / 1000",
    "postgresql": "FLOOR(EXTRACT(EPOCH FROM %(expressions)s) * 1000)",
}


def fill(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    games = apps.get_model("game", "Game").objects.filter(pk=OuterRef("game"))
    started = Coalesce(Subquery(games.values("started_at")), "at")
    template = _IN_MS[editor.connection.vendor]
    clock = Func(F("at") - started, template=template, output_field=BigIntegerField())
    triggers.remove(apps, editor)
    actions = apps.get_model("game", "Action").objects.filter(clock_ms__isnull=True)
    actions.update(clock_ms=Greatest(clock, 0))
    triggers.install(apps, editor)


class Migration(migrations.Migration):
    dependencies = [("game", "0016_kinds_need_no_migration")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
