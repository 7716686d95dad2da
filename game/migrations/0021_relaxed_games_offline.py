"""A relaxed game shows its seed from the start, and a player can have several that are open."""

from importlib import import_module

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, Q

triggers = import_module("game.migrations.0019_lives")

_SEALED = ["random", "fair", "warmup", "daily", "race", "tournament"]
_ONLY_ONE = Q(outcome="") & ~Q(kind="relaxed")
_CONSTRAINTS = [
    models.UniqueConstraint(
        name="one_open_game_per_account_and_kind",
        fields=["player", "kind"],
        condition=_ONLY_ONE & Q(guest="", tournament=None),
    ),
    models.UniqueConstraint(
        name="one_open_game_per_guest_and_kind",
        fields=["guest", "kind"],
        condition=_ONLY_ONE & ~Q(guest=""),
    ),
    models.CheckConstraint(
        name="seed_is_sealed_until_the_result",
        condition=Q(shown=False) | ~Q(outcome="") | ~Q(kind__in=_SEALED),
    ),
]


def show_seeds(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    games = apps.get_model("game", "Game").objects.using(editor.connection.alias)
    games.filter(kind="relaxed", shown=False).update(shown=True, revision=F("revision") + 1)


class Migration(migrations.Migration):
    dependencies = [("game", "0020_parties")]
    operations = [
        *(migrations.RemoveConstraint("game", each.name) for each in _CONSTRAINTS),
        *(migrations.AddConstraint("game", each) for each in _CONSTRAINTS),
        migrations.RunPython(triggers.install, migrations.RunPython.noop),
        migrations.RunPython(show_seeds, migrations.RunPython.noop),
    ]
