"""The two ways in which several players share one sealed deal."""

from django.db import models
from django.utils import timezone

from game.models.ids import ID_LENGTH, new_id


class Daily(models.Model):
    day = models.DateField(primary_key=True)
    seed = models.CharField(max_length=32, unique=True)
    #: When its unfinished games are resigned, and its seed is shown.
    closes_at = models.DateTimeField()
    shown = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "dailies"

    def __str__(self) -> str:
        return self.day.isoformat()


class Race(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    seed = models.CharField(max_length=32, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    #: How many cards every racer without a result has seen. Others' boards stop there.
    horizon = models.PositiveSmallIntegerField(default=1)

    def __str__(self) -> str:
        return self.id


class Racer(models.Model):
    race = models.ForeignKey(Race, models.CASCADE, related_name="racers")
    #: None once the account is deleted.
    player = models.ForeignKey("Player", models.SET_NULL, null=True, related_name="racers")
    game = models.OneToOneField("Game", models.RESTRICT, null=True, related_name="racer")
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    #: The player's rating before and after a rated race.
    rating_before = models.IntegerField(null=True, blank=True)
    rating_after = models.IntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="racer_joins_once", fields=["race", "player"])]

    def __str__(self) -> str:
        return f"{self.player} in {self.race_id}"
