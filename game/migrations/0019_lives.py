"""Contests get lives. Those that are stored keep the classic rules.

The trigger on results guards `lives` too.
"""

from importlib import import_module

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Case, F, Q, When
from django.db.models.functions import Coalesce

earlier = import_module("game.migrations.0002_history_is_final")

_CLASSIC_ONLY = ["random", "seed", "fair"]
_NEVER_EASY = [*_CLASSIC_ONLY, "practice", "warmup", "daily", "race", "tournament"]
_HAS_LIVES = Q(rules="lives") & ~Q(outcome="")
_CONDITIONS = {
    "rules_suit_the_kind": Q(rules="classic")
    | (Q(rules="lives") & ~Q(kind__in=_CLASSIC_ONLY))
    | (Q(rules="easy") & ~Q(kind__in=_NEVER_EASY)),
    "result_has_lives_if_its_rules_do": (Q(lives__isnull=False, lives__lte=3) & _HAS_LIVES)
    | (Q(lives=None) & ~_HAS_LIVES),
}
_CONTESTS = ("daily", "race", "tournament")
_RESULT = ("outcome", "score", "lives", "time_ms", "finished_at", "result_version")


def install(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    earlier.install(apps, editor)
    name, is_sqlite = "result_is_written_once", editor.connection.vendor == "sqlite"
    changed = " OR ".join(f"NEW.{column} <> OLD.{column}" for column in _RESULT)
    abort = f"BEGIN SELECT RAISE(ABORT, '{name}'); END"
    editor.execute(f"DROP TRIGGER {name}" + ("" if is_sqlite else " ON game_game"))
    editor.execute(
        f"CREATE TRIGGER {name} BEFORE UPDATE ON game_game"
        f" FOR EACH ROW WHEN (OLD.outcome <> '' AND ({changed}))"
        f" {abort if is_sqlite else 'EXECUTE FUNCTION game_refuse()'}"
    )


class Migration(migrations.Migration):
    dependencies = [("game", "0018_no_fallbacks")]
    operations = [
        *(
            migrations.AddField(model, "rules", models.CharField(default="classic", max_length=8))
            for model in _CONTESTS
        ),
        *(
            migrations.AlterField(model, "rules", models.CharField(default="lives", max_length=8))
            for model in _CONTESTS
        ),
        migrations.AddField(
            "game", "lives", models.PositiveSmallIntegerField(blank=True, null=True)
        ),
        migrations.RemoveConstraint("game", "rules_suit_the_kind"),
        *(
            migrations.AddConstraint("game", models.CheckConstraint(name=name, condition=condition))
            for name, condition in _CONDITIONS.items()
        ),
        # A generated column cannot be altered, so it is made again, with its indexes.
        migrations.RemoveIndex("entry", "entry_by_deal"),
        migrations.RemoveIndex("entry", "entry_by_day"),
        migrations.RemoveField("entry", "order"),
        migrations.AddField(
            "entry", "lives", models.PositiveSmallIntegerField(blank=True, null=True)
        ),
        migrations.AddField(
            "entry",
            "order",
            models.GeneratedField(
                expression=(52 - F("score")) * 2**42
                + (3 - Coalesce("lives", 3)) * 2**40
                + Case(
                    When(moved=False, then=2**42 - 1),
                    When(Q(lives=None) | Q(score=52), then="time_ms"),
                    default=0,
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
        migrations.RunPython(install, earlier.remove),
    ]
