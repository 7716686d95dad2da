"""The notices that the menu counts. A notice holds no text, and is deleted with its subject."""

from collections.abc import Iterable
from typing import Any

from django.db import models
from django.utils import timezone

from game.models.clubs import Club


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


def notify(player_ids: Iterable[int], kind: Notice.Kind, **subject: Any) -> None:
    Notice.objects.bulk_create(Notice(player_id=pk, kind=kind, **subject) for pk in player_ids)


def notify_club(club: Club, kind: Notice.Kind, *, but: int | None, **subject: Any) -> None:
    members = club.members.values_list("player", flat=True)
    notify((pk for pk in members if pk != but), kind, club=club, **subject)
