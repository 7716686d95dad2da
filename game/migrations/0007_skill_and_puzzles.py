import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0006_ratings"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest", models.CharField(blank=True, max_length=32)),
                ("puzzle", models.CharField(max_length=24)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("cells", models.JSONField(blank=True, null=True)),
                ("correct", models.BooleanField(blank=True, null=True)),
                ("rating", models.FloatField(default=1200)),
                ("sigma", models.FloatField(default=250)),
                ("streak", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="PuzzleRating",
            fields=[
                ("puzzle", models.CharField(max_length=24, primary_key=True, serialize=False)),
                ("rating", models.FloatField()),
                ("sigma", models.FloatField()),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="review",
                        serialize=False,
                        to="game.game",
                    ),
                ),
                ("finished_at", models.DateTimeField()),
                ("counts", models.BooleanField()),
                ("bot", models.BooleanField()),
                ("at_stake", models.FloatField()),
                ("thrown", models.FloatField()),
                ("fair", models.BooleanField()),
                ("stopped", models.BooleanField()),
                ("hard", models.PositiveSmallIntegerField()),
                ("matched", models.PositiveSmallIntegerField()),
                ("mistakes", models.JSONField(blank=True, default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Skill",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="skill",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("value", models.FloatField(verbose_name="skill")),
                ("games", models.PositiveSmallIntegerField()),
                ("order", models.IntegerField(blank=True, null=True)),
                ("bot", models.BooleanField()),
                ("suspicious", models.BooleanField(verbose_name="plays like the advisor")),
                (
                    "changed_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="rating",
            name="skill_adds_up",
        ),
        migrations.RenameIndex(
            model_name="rating",
            new_name="rating_by_order",
            old_name="skill_by_rating",
        ),
        migrations.AlterField(
            model_name="rating",
            name="player",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                primary_key=True,
                related_name="+",
                serialize=False,
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="rating",
            constraint=models.CheckConstraint(
                condition=models.Q(("races__gte", models.F("wins")), ("sigma__gt", 0)),
                name="rating_adds_up",
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="player",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="attempts",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="review",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="reviews",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="skill",
            index=models.Index(fields=["order", "player", "bot"], name="skill_by_order"),
        ),
        migrations.AddConstraint(
            model_name="skill",
            constraint=models.CheckConstraint(
                condition=models.Q(("games__gt", 0), ("value__range", (0, 100))),
                name="skill_is_a_percentage",
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(
                condition=models.Q(("player", None)), fields=["at"], name="attempt_of_guest_by_age"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                fields=("player", "puzzle"), name="one_attempt_per_account"
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("player", None)),
                fields=("guest", "puzzle"),
                name="one_attempt_per_guest",
            ),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("guest", ""), ("player__isnull", False)),
                    models.Q(("player", None), models.Q(("guest", ""), _negated=True)),
                    _connector="OR",
                ),
                name="attempt_has_one_owner",
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(fields=["player", "-finished_at"], name="review_latest"),
        ),
        migrations.AddConstraint(
            model_name="review",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("at_stake__gte", models.F("thrown")),
                    ("hard__gte", models.F("matched")),
                    ("thrown__gte", 0),
                ),
                name="review_adds_up",
            ),
        ),
    ]
