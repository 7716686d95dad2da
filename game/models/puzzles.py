"""Who has tried which puzzle. The puzzles themselves are in the package, or in a player's games."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

FIRST_RATING, FIRST_SIGMA = 1200, 250
_ID_LENGTH = 24


class Attempt(models.Model):
    """A puzzle that a player got, with their first answer. The newest has their rating."""

    player = models.ForeignKey(
        "Player", models.CASCADE, null=True, blank=True, related_name="attempts", db_index=False
    )
    guest = models.CharField(max_length=32, blank=True)
    puzzle = models.CharField(max_length=_ID_LENGTH)
    #: When it was answered, or until then when it was set.
    at = models.DateTimeField(default=timezone.now)
    cells = models.JSONField(null=True, blank=True)
    #: None until it is answered.
    correct = models.BooleanField(null=True, blank=True)

    rating = models.FloatField(default=FIRST_RATING)
    sigma = models.FloatField(default=FIRST_SIGMA)
    #: Right answers in a row to rated puzzles.
    streak = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(name="attempt_of_guest_by_age", fields=["at"], condition=Q(player=None)),
        ]
        constraints = [
            models.UniqueConstraint(name="one_attempt_per_account", fields=["player", "puzzle"]),
            models.UniqueConstraint(
                name="one_attempt_per_guest", fields=["guest", "puzzle"], condition=Q(player=None)
            ),
            models.CheckConstraint(
                name="attempt_has_one_owner",
                condition=Q(player__isnull=False, guest="") | (Q(player=None) & ~Q(guest="")),
            ),
        ]


class PuzzleRating(models.Model):
    """How hard a puzzle has proved, once an account has answered it."""

    puzzle = models.CharField(primary_key=True, max_length=_ID_LENGTH)
    rating = models.FloatField()
    sigma = models.FloatField()
