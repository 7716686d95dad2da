"""What a club's league remembers of those who have gone."""

from django.db import models
from django.db.models import Q


class KeptPlace(models.Model):
    """A place in a week that had ended when its player left the club, was barred or was deleted.

    Present members need none: their weeks follow from when they joined.
    """

    club = models.ForeignKey("Club", models.CASCADE, related_name="kept_places", db_index=False)
    monday = models.DateField()
    #: None once the account is deleted.
    player = models.ForeignKey(
        "Player", models.CASCADE, null=True, blank=True, related_name="kept_places"
    )
    #: Each day's score, as `notation.write_score` has it. It is stored only when the games go.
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
