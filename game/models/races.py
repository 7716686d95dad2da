"""Races, who is in them, and the ratings that come of them."""

from datetime import datetime, timedelta

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from game.engine import Rules
from game.engine.players import Strength
from game.models.ids import ID_LENGTH, new_id

STRENGTH_NAMES = {
    Strength.CASUAL.value: pgettext_lazy("strength", "Casual"),
    Strength.STEADY.value: pgettext_lazy("strength", "Steady"),
    Strength.MASTER.value: pgettext_lazy("strength", "Master"),
}


class RaceStatus(models.TextChoices):
    WAITING = "waiting", pgettext_lazy("race", "Waiting")
    COUNTDOWN = "countdown", pgettext_lazy("race", "Starting")
    RUNNING = "running", pgettext_lazy("race", "Running")
    FINISHED = "finished", pgettext_lazy("race", "Finished")


class Race(models.Model):
    MOST_RACERS = 8
    LENGTH = timedelta(minutes=10)
    #: A race that loses more than this to outages is void, as its racers may have left.
    _LONGEST_OUTAGE_MS = 20_000

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    status = models.CharField(max_length=9, choices=RaceStatus, default=RaceStatus.WAITING)
    #: If not, it is "by link only": only its racers get links to it and its games.
    listed = models.BooleanField(default=True)
    seed = models.CharField(max_length=32, blank=True)
    rules = models.CharField(max_length=8, default=Rules.LIVES.value)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="+")
    #: The club whose page offers it.
    club = models.ForeignKey("Club", models.SET_NULL, null=True, blank=True, related_name="races")

    created_at = models.DateTimeField(default=timezone.now)
    #: When a racer last joined. A race that nobody starts is removed a while after that.
    joined_at = models.DateTimeField(default=timezone.now)
    starts_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    #: How long the site was down while it ran. It ends that much later.
    lost_ms = models.PositiveBigIntegerField(default=0)

    #: How many cards spectators may see. It is not stored, but worked out from the games.
    horizon: int | None = None

    class Meta:
        indexes = [models.Index(name="race_by_status", fields=["status", "-created_at"])]
        constraints = [
            models.CheckConstraint(
                name="race_gets_its_deal_with_its_start",
                condition=Q(status=RaceStatus.WAITING, seed="", starts_at=None)
                | (Q(status__in=RaceStatus.values[1:], starts_at__isnull=False) & ~Q(seed="")),
            ),
            models.CheckConstraint(
                name="only_a_finished_race_has_an_end_or_a_rematch",
                condition=Q(status=RaceStatus.FINISHED, finished_at__isnull=False)
                | (~Q(status=RaceStatus.FINISHED) & Q(finished_at=None, rematch=None)),
            ),
        ]

    @property
    def ends_at(self) -> datetime | None:
        length = self.LENGTH + timedelta(milliseconds=self.lost_ms)
        return self.starts_at + length if self.starts_at else None

    @property
    def void(self) -> bool:
        """Whether an outage keeps it out of the ratings and off the leaderboards."""
        return self.lost_ms > self._LONGEST_OUTAGE_MS


class Racer(models.Model):
    """Racers are in the order in which they joined, and the first one is the race's maker."""

    race = models.ForeignKey(Race, models.CASCADE, related_name="racers", db_index=False)
    #: None for the advisor, and once the account is deleted.
    player = models.ForeignKey(
        "Player", models.SET_NULL, null=True, blank=True, related_name="racers"
    )
    game = models.OneToOneField(
        "Game", models.RESTRICT, null=True, blank=True, related_name="racer"
    )
    #: The advisor's strength, if this is the advisor.
    advisor = models.PositiveSmallIntegerField(null=True, blank=True, choices=STRENGTH_NAMES)
    #: The advisor's moves, worked out at the start. They are as secret as the seed.
    plan = models.TextField(blank=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    #: The player's rating before and after a rated race.
    rating_before = models.IntegerField(null=True, blank=True)
    rating_after = models.IntegerField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(name="racer_joins_once", fields=["race", "player"]),
            models.CheckConstraint(
                name="only_the_advisor_has_a_plan",
                condition=Q(advisor=None, plan="")
                | (
                    Q(advisor__in=list(STRENGTH_NAMES), advisor__isnull=False, player=None)
                    & ~Q(plan="")
                ),
            ),
            models.CheckConstraint(
                name="a_place_is_earned_in_a_game",
                condition=Q(place=None) | Q(place__range=(1, Race.MOST_RACERS), game__isnull=False),
            ),
            models.CheckConstraint(
                name="a_rating_changes_with_a_place",
                condition=Q(rating_before=None, rating_after=None)
                | Q(
                    rating_before__isnull=False,
                    rating_after__isnull=False,
                    place__isnull=False,
                    advisor=None,
                ),
            ),
        ]


class Rating(models.Model):
    """What the rating model believes of a player. `Player.rating` is `mu`, rounded."""

    RACES_TO_SETTLE = 5

    player = models.OneToOneField("Player", models.CASCADE, primary_key=True, related_name="+")
    mu = models.FloatField()
    sigma = models.FloatField()
    #: The negated rating, as every leaderboard sorts the lowest first.
    order = models.IntegerField()
    races = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    #: Whether any of these races was played by token.
    bot = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(name="rating_by_order", fields=["order", "player", "bot"])]
        constraints = [
            models.CheckConstraint(
                name="rating_adds_up", condition=Q(sigma__gt=0, races__gte=F("wins"))
            ),
        ]
