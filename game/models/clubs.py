"""Who plays with whom: clubs with their members and their league's past, and following."""

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from game.models.ids import ID_LENGTH, new_id
from game.models.names import TITLE_LENGTHS


class Club(models.Model):
    """A club always has one owner, and is deleted when its last member goes."""

    MOST_MEMBERS = 500
    MOST_PER_ACCOUNT = 50

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    name = models.CharField(max_length=TITLE_LENGTHS[-1])
    #: The secret in the club's link. Whoever knows it may join.
    invite = models.CharField(max_length=ID_LENGTH, default=new_id)
    may_invite = models.BooleanField(
        default=False, help_text="On a private site, newcomers can sign up with this club’s link."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def admits_newcomers(self) -> bool:
        """Whether someone without an account can sign up with its link, and then join."""
        if settings.KINGSITE_SIGNUP == "invite":
            return self.may_invite or not settings.KINGSITE_PRIVATE
        return bool(settings.KINGSITE_SIGNUP == "open")


class Member(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="memberships")
    owns = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(name="member_joins_once", fields=["club", "player"]),
            models.UniqueConstraint(name="one_owner", fields=["club"], condition=Q(owns=True)),
        ]


class Follow(models.Model):
    MOST_PER_ACCOUNT = 1000

    follower = models.ForeignKey("Player", models.CASCADE, related_name="follows", db_index=False)
    player = models.ForeignKey("Player", models.CASCADE, related_name="followers")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="follows_once", fields=["follower", "player"]),
            models.CheckConstraint(name="follows_another", condition=~Q(follower=F("player"))),
        ]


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
