"""A game remembers that it won its party."""

from importlib import import_module

from django.db import migrations, models

triggers = import_module("game.migrations.0019_lives")


class Migration(migrations.Migration):
    dependencies = [("game", "0022_audience")]
    operations = [
        migrations.AddField(
            "game", "won_party", models.BooleanField(default=False, db_default=False)
        ),
        # SQLite makes the table anew, without its trigger.
        migrations.RunPython(triggers.install, migrations.RunPython.noop),
    ]
