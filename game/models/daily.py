"""The daily deal: one sealed deal for everyone, for a day."""

from django.db import models

from game.engine import Rules


class Daily(models.Model):
    day = models.DateField(primary_key=True)
    seed = models.CharField(max_length=32, unique=True)
    rules = models.CharField(max_length=8, default=Rules.LIVES.value)
    #: When its unfinished games are resigned, and its seed is shown.
    closes_at = models.DateTimeField()
    shown = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "dailies"


class LostDay(models.Model):
    """A day that an outage cut short. Missing its deal breaks no streak."""

    day = models.DateField(primary_key=True)
