"""Tournaments: everyone plays the same sealed deals, in order, whenever they like."""

from datetime import datetime
from typing import Literal, TypeAlias

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _, gettext_lazy

from game.engine import Rules
from game.models.ids import ID_LENGTH, new_id
from game.models.names import TITLE_LENGTHS

Status: TypeAlias = Literal["waiting", "running", "finished"]
WEEKLY_TITLE = gettext_lazy("Weekly tournament, week %(number)s")


class Tournament(models.Model):
    MOST_PER_MAKER = 20
    #: How the id of each weekly one begins.
    WEEKLY = "weekly"

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    #: Empty for the weekly one, and for one that is named by its day.
    name = models.CharField(max_length=TITLE_LENGTHS[-1], blank=True)
    maker = models.ForeignKey(
        "Player", models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    club = models.ForeignKey(
        "Club", models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    #: Whether it was made for a club. If the club is deleted, only its entrants still see it.
    private = models.BooleanField(default=False)
    seeds = models.JSONField(default=list)
    rules = models.CharField(max_length=8, default=Rules.LIVES.value)
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()
    #: Whether it is closed: every game has its result, and the seeds may be shown.
    shown = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(name="tournament_by_end", fields=["shown", "ends_at"])]
        constraints = [
            models.CheckConstraint(
                name="tournament_lasts", condition=Q(ends_at__gt=F("starts_at"))
            ),
            models.CheckConstraint(
                name="clubs_tournament_is_private", condition=Q(club=None) | Q(private=True)
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """In the reader's language, unless its maker has typed one."""
        day = timezone.localdate(self.starts_at, timezone.get_default_timezone())
        if self.is_weekly:
            return WEEKLY_TITLE % {"number": day.isocalendar().week}
        return self.name or _("Tournament of %(day)s") % {
            "day": date_format(day, "MONTH_DAY_FORMAT")
        }

    @property
    def is_weekly(self) -> bool:
        return self.id.startswith(self.WEEKLY)

    @property
    def deals(self) -> int:
        return len(self.seeds)

    @property
    def status(self) -> Status:
        if self.shown:
            return "finished"
        return "waiting" if timezone.now() < self.starts_at else "running"

    @property
    def next_change(self) -> datetime:
        return self.starts_at if self.status == "waiting" else self.ends_at


class Entrant(models.Model):
    """Someone who has begun a deal. Points are worked out from `scores` when they are read."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    #: None once the account is deleted.
    player = models.ForeignKey(
        "Player", models.CASCADE, null=True, blank=True, related_name="entrances"
    )
    #: True if its player was barred or deleted after the end. Their place then stays.
    kept = models.BooleanField(default=False)
    #: The results of their games in order, as `notation.write_score` has them.
    scores = models.CharField(max_length=20, blank=True)
    #: Whether any of those was played by token.
    bot = models.BooleanField(default=False)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="enters_once", fields=["tournament", "player"]),
            models.CheckConstraint(
                name="entrant_without_an_account_is_kept",
                condition=Q(player__isnull=False) | Q(kept=True),
            ),
        ]
