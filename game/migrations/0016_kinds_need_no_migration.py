"""The constraints name the kinds that they apply to, and no longer those that are exempt."""

from django.db import migrations, models
from django.db.models import Q

import game.models.games

_CONTESTS = ["daily", "race", "tournament"]
_SEALED = ["random", "fair", "relaxed", "warmup", *_CONTESTS]
_CLASSIC_ONLY = ["random", "seed", "fair", "practice", "warmup", *_CONTESTS]
_CONDITIONS = {
    "seed_is_sealed_until_the_result": Q(shown=False) | ~Q(outcome="") | ~Q(kind__in=_SEALED),
    "game_that_is_over_has_a_result": ~Q(outcome="")
    | Q(phase__in=["placing", "clearing"])
    | (Q(phase="lost") & ~Q(kind__in=[*_CLASSIC_ONLY, "challenge"])),
    "rules_suit_the_kind": Q(rules="classic") | (Q(rules="easy") & ~Q(kind__in=_CLASSIC_ONLY)),
}


class Migration(migrations.Migration):
    dependencies = [("game", "0015_ways_in")]
    operations = [
        *(migrations.RemoveConstraint("game", name) for name in ["kind_is_known", *_CONDITIONS]),
        migrations.AlterField("entry", "kind", models.CharField(max_length=12)),
        migrations.AlterField("standing", "kind", models.CharField(max_length=12)),
        migrations.AlterField(
            "game", "kind", models.CharField(choices=game.models.games.kind_labels, max_length=12)
        ),
        *(
            migrations.AddConstraint("game", models.CheckConstraint(name=name, condition=condition))
            for name, condition in _CONDITIONS.items()
        ),
    ]
