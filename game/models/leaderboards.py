"""What the leaderboards read. Both models are derived from games' results, and can be recounted.

Each order is one indexed integer, lowest first, so that a rank is a count on an index.
"""

from django.db import models
from django.db.models import Case, F, Q, When
from django.db.models.functions import Coalesce

from game.engine.deals import MAX_SEED_LENGTH
from game.engine.rules import LIVES
from game.models.games import TOP_SCORE

#: What a missing point and a lost life add to `Entry.order`.
POINT, LIFE = 2**42, 2**40


class Entry(models.Model):
    """One ranked result."""

    game = models.OneToOneField("Game", models.CASCADE, primary_key=True, related_name="entry")
    player = models.ForeignKey("Player", models.CASCADE, related_name="entries", db_index=False)
    kind = models.CharField(max_length=12)
    seed = models.CharField(max_length=MAX_SEED_LENGTH)
    day = models.DateField(null=True, blank=True)
    bot = models.BooleanField()
    score = models.PositiveSmallIntegerField()
    time_ms = models.PositiveBigIntegerField()
    finished_at = models.DateTimeField()
    #: False if the game got its result before any move was made.
    moved = models.BooleanField(default=True)
    lives = models.PositiveSmallIntegerField(null=True, blank=True)
    #: A higher score first, then more lives, then a shorter time. With lives, time only separates
    #: wins. Those who never moved share the last place.
    order = models.GeneratedField(
        expression=(TOP_SCORE - F("score")) * POINT
        + (LIVES - Coalesce("lives", LIVES)) * LIFE
        + Case(
            When(moved=False, then=POINT - 1),
            When(Q(lives=None) | Q(score=TOP_SCORE), then="time_ms"),
            default=0,
            output_field=models.BigIntegerField(),
        ),
        output_field=models.BigIntegerField(),
        db_persist=True,
    )

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(name="entry_by_deal", fields=["seed", "order", "player", "bot"]),
            models.Index(
                name="entry_by_day",
                fields=["day", "order", "player", "bot"],
                condition=Q(day__isnull=False),
            ),
            models.Index(name="entry_latest", fields=["-finished_at"]),
        ]
        constraints = [
            models.UniqueConstraint(name="one_entry_per_seed", fields=["player", "seed"]),
        ]


class Standing(models.Model):
    """One player's entries of one kind in one period, added up."""

    GAMES_FOR_AVERAGE = 10

    player = models.ForeignKey("Player", models.CASCADE, related_name="standings", db_index=False)
    kind = models.CharField(max_length=12)
    #: "all", a day as in "2026-03-01", or an ISO week as in "2026-W09".
    period = models.CharField(max_length=10)
    #: Whether games played by token are counted too.
    bots = models.BooleanField()

    games = models.PositiveIntegerField(default=0)
    #: With lives, only flawless wins count, here and in `fastest_ms`.
    wins = models.PositiveIntegerField(default=0)
    points = models.PositiveBigIntegerField(default=0)
    fastest_ms = models.PositiveBigIntegerField(null=True, blank=True)
    by_wins = models.BigIntegerField(default=0)
    by_average = models.BigIntegerField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                name=f"standing_{order}",
                fields=["period", "kind", "bots", order, "player"],
                condition=Q(**{f"{order}__isnull": False}) if order != "by_wins" else None,
            )
            for order in ("by_wins", "by_average", "fastest_ms")
        ]
        constraints = [
            models.UniqueConstraint(
                name="one_standing_per_table", fields=["player", "kind", "period", "bots"]
            ),
            models.CheckConstraint(
                name="standing_adds_up",
                condition=Q(games__gte=F("wins"), points__gte=F("wins") * TOP_SCORE),
            ),
        ]

    @property
    def average(self) -> float:
        return self.points / self.games

    def add(self, entry: Entry) -> None:
        self.games += 1
        self.points += entry.score
        if entry.score == TOP_SCORE and entry.lives in (None, LIVES):
            self.wins += 1
            if self.fastest_ms is None or entry.time_ms < self.fastest_ms:
                self.fastest_ms = entry.time_ms
        millionths = self.points * 10**6 // self.games
        self.by_wins = -(self.wins * 10**8 + millionths)
        self.by_average = -millionths if self.games >= self.GAMES_FOR_AVERAGE else None
