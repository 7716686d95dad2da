"""What admins are asked to look into."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class Report(models.Model):
    class Reason(models.TextChoices):
        NAME = "name", _("An offensive or misleading name")
        CHEAT = "cheat", _("Suspected cheating")
        FLAG = "flag", "Plays like the advisor"

    #: None if the site itself has flagged an account.
    reporter = models.ForeignKey(
        "Player", models.CASCADE, null=True, blank=True, related_name="reports_made"
    )
    player = models.ForeignKey(
        "Player", models.CASCADE, null=True, blank=True, related_name="reports"
    )
    club = models.ForeignKey("Club", models.CASCADE, null=True, blank=True, related_name="reports")
    tournament = models.ForeignKey(
        "Tournament", models.CASCADE, null=True, blank=True, related_name="reports"
    )
    reason = models.CharField(max_length=5, choices=Reason)
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    handled = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="report_has_one_subject",
                condition=Q(player__isnull=False, club=None, tournament=None)
                | Q(player=None, club__isnull=False, tournament=None)
                | Q(player=None, club=None, tournament__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return f"Report {self.pk}"
