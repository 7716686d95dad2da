"""The races' ratings give up the name `Skill`."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("game", "0005_busy_days")]
    operations = [migrations.RenameModel("Skill", "Rating")]
