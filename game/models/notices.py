"""The notices that the menu counts. A notice holds no text, and is deleted with its subject."""

from django.db import models
from django.utils import timezone


class Notice(models.Model):
    class Kind(models.TextChoices):
        ANSWER = "answer"
        RACE = "race"
        START = "start"
        RESULT = "result"
        RENAME = "rename"
        OWNER = "owner"

    player = models.ForeignKey("Player", models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=6, choices=Kind)
    #: It is shown from this time on, so a tournament's start needs no timer.
    at = models.DateTimeField(default=timezone.now, db_index=True)
    seen = models.BooleanField(default=False)

    #: Set if it is for that club's members only.
    club = models.ForeignKey("Club", models.CASCADE, null=True, blank=True, related_name="notices")
    race = models.ForeignKey("Race", models.CASCADE, null=True, blank=True, related_name="+")
    tournament = models.ForeignKey(
        "Tournament", models.CASCADE, null=True, blank=True, related_name="notices"
    )
    #: The game whose challenge was answered.
    game = models.ForeignKey("Game", models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        indexes = [models.Index(name="notice_unseen", fields=["player", "seen", "at"])]
