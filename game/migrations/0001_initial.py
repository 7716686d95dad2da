import django.db.models.deletion
import django.db.models.expressions
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import game.models.ids
import game.models.players


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        max_length=96, unique=True, validators=[game.models.players.validate_name]
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=24)),
                (
                    "barred",
                    models.BooleanField(default=False, help_text="Left out of every table."),
                ),
                (
                    "listed",
                    models.BooleanField(
                        default=True, help_text="Games appear in the lobby and on TV."
                    ),
                ),
                ("rating", models.IntegerField(blank=True, null=True)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            managers=[
                ("objects", game.models.players.PlayerManager()),
            ],
        ),
        migrations.CreateModel(
            name="Daily",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("seed", models.CharField(max_length=32, unique=True)),
                ("closes_at", models.DateTimeField()),
                ("shown", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name_plural": "dailies",
            },
        ),
        migrations.CreateModel(
            name="Game",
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
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("random", "Shuffled"),
                            ("seed", "Chosen deal"),
                            ("fair", "Fair deal"),
                            ("daily", "Daily deal"),
                            ("race", "Race"),
                            ("practice", "Practice"),
                        ],
                        max_length=8,
                    ),
                ),
                ("seed", models.CharField(max_length=64)),
                ("shown", models.BooleanField(default=False)),
                ("opening", models.TextField(blank=True)),
                ("guest", models.CharField(blank=True, max_length=32)),
                ("played", models.BooleanField(default=False)),
                ("ranked", models.BooleanField(default=False)),
                ("bot", models.BooleanField(default=False)),
                ("version", models.PositiveSmallIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("phase", models.CharField(default="placing", max_length=8)),
                ("reason", models.CharField(blank=True, max_length=8)),
                (
                    "board",
                    models.CharField(
                        default="-- -- -- -- -- -- -- -- -- -- -- -- -- -- -- --", max_length=47
                    ),
                ),
                ("removed", models.CharField(blank=True, max_length=119)),
                ("line", models.TextField(blank=True)),
                ("seen", models.PositiveSmallIntegerField(default=1)),
                ("last", models.JSONField(blank=True, null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("moved_at", models.DateTimeField(blank=True, null=True)),
                ("closes_at", models.DateTimeField(blank=True, null=True)),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("resigned", "Gave up"),
                            ("assisted", "With help"),
                        ],
                        max_length=8,
                    ),
                ),
                ("score", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("time_ms", models.PositiveBigIntegerField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                ("result_version", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("accuracy", models.FloatField(blank=True, null=True)),
                ("to_analyse", models.BooleanField(default=False)),
                (
                    "daily",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="games",
                        to="game.daily",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FairSeed",
            fields=[
                ("seed", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("advisor", models.CharField(max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="entry",
                        serialize=False,
                        to="game.game",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("random", "Shuffled"),
                            ("seed", "Chosen deal"),
                            ("fair", "Fair deal"),
                            ("daily", "Daily deal"),
                            ("race", "Race"),
                            ("practice", "Practice"),
                        ],
                        max_length=8,
                    ),
                ),
                ("seed", models.CharField(max_length=64)),
                ("day", models.DateField(blank=True, null=True)),
                ("bot", models.BooleanField()),
                ("score", models.PositiveSmallIntegerField()),
                ("time_ms", models.PositiveBigIntegerField()),
                ("finished_at", models.DateTimeField()),
                (
                    "order",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.db.models.expressions.CombinedExpression(
                            django.db.models.expressions.CombinedExpression(
                                django.db.models.expressions.CombinedExpression(
                                    models.Value(52), "-", models.F("score")
                                ),
                                "*",
                                models.Value(1099511627776),
                            ),
                            "+",
                            models.F("time_ms"),
                        ),
                        output_field=models.BigIntegerField(),
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entries",
            },
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveSmallIntegerField()),
                ("type", models.CharField(max_length=6)),
                ("cells", models.JSONField(blank=True, default=list)),
                ("why", models.JSONField(blank=True, null=True)),
                ("at", models.DateTimeField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="actions",
                        to="game.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Race",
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
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("countdown", "Starting"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                        ],
                        default="waiting",
                        max_length=9,
                    ),
                ),
                ("listed", models.BooleanField(default=True)),
                ("seed", models.CharField(blank=True, max_length=32)),
                ("horizon", models.PositiveSmallIntegerField(default=1)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "rematch",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="game.race",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="race",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="games",
                to="game.race",
            ),
        ),
        migrations.CreateModel(
            name="Racer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "advisor",
                    models.PositiveSmallIntegerField(
                        blank=True, choices=[(1, "Casual"), (2, "Steady"), (3, "Master")], null=True
                    ),
                ),
                ("plan", models.TextField(blank=True)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("rating_before", models.IntegerField(blank=True, null=True)),
                ("rating_after", models.IntegerField(blank=True, null=True)),
                (
                    "game",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="racer",
                        to="game.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="racers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="racers",
                        to="game.race",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("random", "Shuffled"),
                            ("seed", "Chosen deal"),
                            ("fair", "Fair deal"),
                            ("daily", "Daily deal"),
                            ("race", "Race"),
                            ("practice", "Practice"),
                        ],
                        max_length=8,
                    ),
                ),
                ("period", models.CharField(max_length=10)),
                ("bots", models.BooleanField()),
                ("games", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("points", models.PositiveBigIntegerField(default=0)),
                ("fastest_ms", models.PositiveBigIntegerField(blank=True, null=True)),
                ("by_wins", models.BigIntegerField(default=0)),
                ("by_average", models.BigIntegerField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("label", models.CharField(blank=True, max_length=40)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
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
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("order", models.IntegerField()),
                ("races", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("bot", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["order", "player", "bot"], name="skill_by_rating")
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("races__gte", models.F("wins")), ("sigma__gt", 0)),
                        name="skill_adds_up",
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                condition=models.Q(("barred", True)), fields=["id"], name="player_barred"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("name", ""), _negated=True), name="player_has_a_name"
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="player",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.UniqueConstraint(
                fields=("game", "version"), name="one_action_per_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.CheckConstraint(
                condition=models.Q(("version__gte", 1)), name="actions_count_from_1"
            ),
        ),
        migrations.AddConstraint(
            model_name="action",
            constraint=models.CheckConstraint(
                condition=models.Q(("type__in", ["place", "remove", "undo", "resign", "hint"])),
                name="action_type_is_known",
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(fields=["status", "-created_at"], name="race_by_status"),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("seed", ""), ("starts_at", None), ("status", "waiting")),
                    models.Q(
                        ("starts_at__isnull", False),
                        ("status__in", ["countdown", "running", "finished"]),
                        models.Q(("seed", ""), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="race_gets_its_deal_with_its_start",
            ),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("finished_at__isnull", False), ("status", "finished")),
                    models.Q(
                        models.Q(("status", "finished"), _negated=True),
                        ("finished_at", None),
                        ("rematch", None),
                    ),
                    _connector="OR",
                ),
                name="only_a_finished_race_has_an_end_or_a_rematch",
            ),
        ),
        migrations.AddConstraint(
            model_name="race",
            constraint=models.CheckConstraint(
                condition=models.Q(("horizon__range", (1, 52))), name="horizon_is_a_card"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "-created_at"], name="game_history"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "seed"], name="game_of_player_on_seed"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("player", None)),
                fields=["guest", "player", "-created_at"],
                name="game_of_guest",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("outcome", "")),
                fields=["player", "outcome", "-created_at"],
                name="game_open",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("daily__isnull", False)),
                fields=["player", "kind", "daily"],
                name="game_of_player_by_day",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("race__isnull", False)), fields=["race"], name="game_of_race"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False)),
                fields=["deadline"],
                name="game_due",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("player__isnull", False), ("shown", True), ("to_analyse", True)
                ),
                fields=["finished_at"],
                name="game_to_analyse",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("played", False)), fields=["finished_at"], name="game_untouched"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["moved_at"], name="game_moved"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("outcome", ""), ("guest", "")),
                fields=("player", "kind"),
                name="one_open_game_per_account_and_kind",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("outcome", ""), models.Q(("guest", ""), _negated=True)),
                fields=("guest", "kind"),
                name="one_open_game_per_guest_and_kind",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("daily__isnull", False)),
                fields=("daily", "player"),
                name="one_try_per_daily",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("kind__in", ["random", "seed", "fair", "daily", "race", "practice"])
                ),
                name="kind_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("daily__isnull", False), ("kind", "daily")),
                    models.Q(models.Q(("kind", "daily"), _negated=True), ("daily", None)),
                    _connector="OR",
                ),
                name="daily_game_has_its_day",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind", "race"), ("race__isnull", False)),
                    models.Q(models.Q(("kind", "race"), _negated=True), ("race", None)),
                    _connector="OR",
                ),
                name="race_game_has_its_race",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("guest", ""), ("ranked", False), _connector="OR"),
                name="guest_game_is_unranked",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("shown", False),
                    models.Q(("outcome", ""), _negated=True),
                    ("kind__in", ["seed", "practice"]),
                    _connector="OR",
                ),
                name="seed_is_sealed_until_the_result",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("phase", "lost"), ("reason__in", ["no_place", "no_pairs", "resigned"])
                    ),
                    models.Q(("phase__in", ["placing", "clearing", "won"]), ("reason", "")),
                    _connector="OR",
                ),
                name="only_a_loss_has_a_reason",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("outcome", ""), _negated=True),
                    ("phase__in", ["placing", "clearing"]),
                    _connector="OR",
                ),
                name="game_that_is_over_has_a_result",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("outcome", ""),
                        ("deadline__isnull", False),
                        ("finished_at", None),
                        ("result_version", None),
                        ("score", None),
                        ("time_ms", None),
                    ),
                    models.Q(
                        ("deadline", None),
                        ("finished_at__isnull", False),
                        ("outcome__in", ["won", "lost", "resigned", "assisted"]),
                        ("result_version__isnull", False),
                        ("result_version__lte", models.F("version")),
                        ("score__isnull", False),
                        ("time_ms__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="game_has_a_whole_result_or_a_deadline",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("outcome", "won"), ("score", 52)),
                    models.Q(
                        models.Q(("outcome", "won"), _negated=True),
                        models.Q(("score", None), ("score__lt", 52), _connector="OR"),
                    ),
                    _connector="OR",
                ),
                name="only_a_win_scores_52",
            ),
        ),
        migrations.AddConstraint(
            model_name="racer",
            constraint=models.UniqueConstraint(fields=("race", "player"), name="racer_joins_once"),
        ),
        migrations.AddConstraint(
            model_name="racer",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("advisor", None), ("plan", "")),
                    models.Q(
                        ("advisor__in", [1, 2, 3]),
                        ("advisor__isnull", False),
                        ("player", None),
                        models.Q(("plan", ""), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="only_the_advisor_has_a_plan",
            ),
        ),
        migrations.AddConstraint(
            model_name="racer",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("place", None),
                    models.Q(("game__isnull", False), ("place__range", (1, 8))),
                    _connector="OR",
                ),
                name="a_place_is_earned_in_a_game",
            ),
        ),
        migrations.AddConstraint(
            model_name="racer",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("rating_after", None), ("rating_before", None)),
                    models.Q(
                        ("advisor", None),
                        ("place__isnull", False),
                        ("rating_after__isnull", False),
                        ("rating_before__isnull", False),
                    ),
                    _connector="OR",
                ),
                name="a_rating_changes_with_a_place",
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["period", "kind", "bots", "by_wins", "player"], name="standing_by_wins"
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                condition=models.Q(("by_average__isnull", False)),
                fields=["period", "kind", "bots", "by_average", "player"],
                name="standing_by_average",
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                condition=models.Q(("fastest_ms__isnull", False)),
                fields=["period", "kind", "bots", "fastest_ms", "player"],
                name="standing_fastest_ms",
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("player", "kind", "period", "bots"), name="one_standing_per_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("games__gte", models.F("wins")),
                    (
                        "points__gte",
                        django.db.models.expressions.CombinedExpression(
                            models.F("wins"), "*", models.Value(52)
                        ),
                    ),
                ),
                name="standing_adds_up",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["seed", "order", "player", "bot"], name="entry_by_deal"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("day__isnull", False)),
                fields=["day", "order", "player", "bot"],
                name="entry_by_day",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["-finished_at"], name="entry_latest"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("player", "seed"), name="one_entry_per_seed"
            ),
        ),
    ]
