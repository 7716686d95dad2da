from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("game", "0017_fill_clocks")]
    operations = [
        migrations.AlterField("action", "clock_ms", models.PositiveBigIntegerField()),
        migrations.RemoveField("player", "session_alias"),
        migrations.AlterField(
            "player",
            "barred",
            models.BooleanField(default=False, help_text="Left out of every leaderboard."),
        ),
    ]
