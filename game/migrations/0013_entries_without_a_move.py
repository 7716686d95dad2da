"""A result without any move ranks behind all others, and no longer first among scores of 0."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Case, Exists, F, OuterRef, Q, When


def mark(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    placements = apps.get_model("game", "Action").objects.filter(
        game=OuterRef("game"), type="place", version__lte=F("game__result_version")
    )
    entries = apps.get_model("game", "Entry").objects.using(editor.connection.alias)
    entries.filter(~Exists(placements), score=0).update(moved=False)


class Migration(migrations.Migration):
    dependencies = [("game", "0012_kept_places")]
    # A generated column cannot be altered, so it is made again, with its indexes.
    operations = [
        migrations.RemoveIndex("entry", "entry_by_deal"),
        migrations.RemoveIndex("entry", "entry_by_day"),
        migrations.RemoveField("entry", "order"),
        migrations.AddField("entry", "moved", models.BooleanField(default=True)),
        migrations.AddField(
            "entry",
            "order",
            models.GeneratedField(
                expression=(52 - F("score")) * 2**40
                + Case(
                    When(moved=True, then="time_ms"),
                    default=2**40 - 1,
                    output_field=models.BigIntegerField(),
                ),
                output_field=models.BigIntegerField(),
                db_persist=True,
            ),
        ),
        migrations.AddIndex(
            "entry", models.Index(name="entry_by_deal", fields=["seed", "order", "player", "bot"])
        ),
        migrations.AddIndex(
            "entry",
            models.Index(
                name="entry_by_day",
                fields=["day", "order", "player", "bot"],
                condition=Q(day__isnull=False),
            ),
        ),
        migrations.RunPython(mark, migrations.RunPython.noop),
    ]
