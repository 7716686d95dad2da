"""Parties, their seats, and the options of the site."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import game.models.ids


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0019_lives"),
    ]

    operations = [
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest", models.CharField(blank=True, db_index=True, max_length=32)),
                (
                    "advisor",
                    models.PositiveSmallIntegerField(
                        blank=True, choices=[(1, "Casual"), (2, "Steady"), (3, "Master")], null=True
                    ),
                ),
                ("plan", models.TextField(blank=True)),
                ("name", models.CharField(blank=True, max_length=24)),
                ("bot", models.BooleanField(default=False)),
                ("awaited", models.BooleanField(default=True)),
                (
                    "gone",
                    models.CharField(
                        blank=True, choices=[("left", "Left"), ("removed", "Removed")], max_length=7
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="SiteOptions",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "party_guests",
                    models.BooleanField(
                        default=False,
                        help_text="On a private site, people without an account can then play in a member’s party. They see nothing else of the site.",
                        verbose_name="a party’s code admits guests",
                    ),
                ),
            ],
            options={
                "verbose_name": "site options",
                "verbose_name_plural": "site options",
            },
        ),
        migrations.AddField(
            model_name="game",
            name="waiting",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="Party",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=game.models.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("code", models.CharField(blank=True, max_length=6, null=True, unique=True)),
                ("open_table", models.BooleanField(default=False)),
                ("host_guest", models.CharField(blank=True, db_index=True, max_length=32)),
                ("deals", models.PositiveSmallIntegerField()),
                ("seconds", models.PositiveSmallIntegerField()),
                ("given_names", models.BooleanField(default=False)),
                ("door_open", models.BooleanField(default=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("placing", "Placing"),
                            ("clearing", "Clearing"),
                            ("break", "Break"),
                            ("finished", "Finished"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("seeds", models.JSONField(blank=True, default=list)),
                ("turn", models.PositiveSmallIntegerField(default=0)),
                ("turned", models.PositiveSmallIntegerField(default=0)),
                ("paused", models.BooleanField(default=False)),
                ("began_at", models.DateTimeField(blank=True, null=True)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("tallies", models.JSONField(blank=True, default=dict)),
                ("last_turn", models.JSONField(blank=True, null=True)),
                ("review", models.JSONField(blank=True, null=True)),
                ("to_review", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="parties",
                        to="game.club",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted_parties",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "next",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.party",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "parties",
            },
        ),
        migrations.AddField(
            model_name="game",
            name="party",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="games",
                to="game.party",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("party__isnull", False)),
                fields=["party", "waiting"],
                name="game_of_party",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="game",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seat",
                to="game.game",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="party",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="game.party"
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="player",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seats",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="siteoptions",
            constraint=models.CheckConstraint(
                condition=models.Q(("id", 1)), name="one_row_of_options"
            ),
        ),
        migrations.AddIndex(
            model_name="party",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="party_due"
            ),
        ),
        migrations.AddIndex(
            model_name="party",
            index=models.Index(
                condition=models.Q(("to_review", True)), fields=["id"], name="party_to_review"
            ),
        ),
        migrations.AddConstraint(
            model_name="party",
            constraint=models.UniqueConstraint(
                condition=models.Q(("finished_at", None), ("open_table", True)),
                fields=("open_table",),
                name="one_open_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="party",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("open_table", False),
                    models.Q(("code", None), ("host", None), ("host_guest", "")),
                    _connector="OR",
                ),
                name="open_table_has_no_host_and_no_code",
            ),
        ),
        migrations.AddConstraint(
            model_name="party",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("finished_at", None), ("stage", "waiting")),
                    models.Q(
                        ("due_at__isnull", False),
                        ("finished_at", None),
                        ("stage__in", ["placing", "clearing", "break"]),
                    ),
                    models.Q(
                        ("due_at", None), ("finished_at__isnull", False), ("stage", "finished")
                    ),
                    _connector="OR",
                ),
                name="running_party_has_a_deadline",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("party", "player"), name="one_seat_per_account"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("guest", ""), _negated=True),
                fields=("party", "guest"),
                name="one_seat_per_guest",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("awaited", False), models.Q(("advisor", None), ("gone", "")), _connector="OR"
                ),
                name="only_a_present_player_is_awaited",
            ),
        ),
    ]
