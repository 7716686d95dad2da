"""How well an account plays. Both models are derived from its games, and can be recounted."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone


class Review(models.Model):
    """The `Findings` on one game of an account, made once its seed is shown."""

    game = models.OneToOneField("Game", models.CASCADE, primary_key=True, related_name="review")
    player = models.ForeignKey("Player", models.CASCADE, related_name="reviews", db_index=False)
    finished_at = models.DateTimeField()
    #: Whether it counts for the skill.
    counts = models.BooleanField()
    bot = models.BooleanField()

    at_stake = models.FloatField()
    thrown = models.FloatField()
    fair = models.BooleanField()
    stopped = models.BooleanField()
    hard = models.PositiveSmallIntegerField()
    matched = models.PositiveSmallIntegerField()
    #: Each `Mistake`, as a list.
    mistakes = models.JSONField(default=list, blank=True)

    class Meta:
        indexes = [models.Index(name="review_latest", fields=["player", "-finished_at"])]
        constraints = [
            models.CheckConstraint(
                name="review_adds_up",
                condition=Q(thrown__gte=0, at_stake__gte=F("thrown"), hard__gte=F("matched")),
            ),
        ]


class Skill(models.Model):
    """An account's latest counted games, pooled."""

    player = models.OneToOneField("Player", models.CASCADE, primary_key=True, related_name="skill")
    value = models.FloatField("skill")
    #: How many games it rests on.
    games = models.PositiveSmallIntegerField()
    #: The negated skill in tenths, for sorting. None until there are enough games for a rank.
    order = models.IntegerField(null=True, blank=True)
    #: Whether any of those games had an action by token.
    bot = models.BooleanField()
    #: This only shows the account to the admins.
    suspicious = models.BooleanField("plays like the advisor")
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        indexes = [models.Index(name="skill_by_order", fields=["order", "player", "bot"])]
        constraints = [
            models.CheckConstraint(
                name="skill_is_a_percentage", condition=Q(value__range=(0, 100), games__gt=0)
            ),
        ]
