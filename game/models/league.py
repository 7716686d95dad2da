"""What a club's league remembers of those who have gone."""

from django.db import models
from django.db.models import Q


class KeptPlace(models.Model):
    """A player's place in a week that ended before they left, were barred or were deleted.

    Present members need no such row, as their weeks follow from when they joined.
    """

    club = models.ForeignKey("Club", models.CASCADE, related_name="kept_places", db_index=False)
    monday = models.DateField()
    #: None once the account is deleted.
    player = models.ForeignKey(
        "Player", models.CASCADE, null=True, blank=True, related_name="kept_places"
    )
    #: Each day's score, in `notation`. It is stored only once the player's games are deleted.
    scores = models.CharField(max_length=7, blank=True)
    bot = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_place_a_week", fields=["club", "monday", "player"]),
            models.CheckConstraint(
                name="kept_place_has_a_player_or_scores",
                condition=Q(player__isnull=False, scores="") | (Q(player=None) & ~Q(scores="")),
            ),
        ]
