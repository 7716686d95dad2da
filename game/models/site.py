"""The host's texts, options and invitations, the count of errors, and the heartbeat."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.models.ids import ID_LENGTH, new_id


class Text(models.Model):
    class Kind(models.TextChoices):
        IMPRINT = "imprint", _("Imprint")
        PRIVACY = "privacy", _("Privacy notice")
        TERMS = "terms", _("Terms of use")
        NOTICE = "notice", "Notice on all pages"
        CONTACT = "contact", "Whom to ask for a password or an account"

    LEGAL = (Kind.IMPRINT, Kind.PRIVACY, Kind.TERMS)

    kind = models.CharField(max_length=7, choices=Kind)
    language = models.CharField(max_length=10)
    body = models.TextField(help_text="Markdown. HTML in it is shown as text.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_text_per_language", fields=["kind", "language"]),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.language})"


class SiteOptions(models.Model):
    """What an admin can switch. There is one row at most, and without it the defaults hold."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    party_guests = models.BooleanField(
        "a party’s code admits guests",
        default=False,
        help_text="On a private site, people without an account can then play in a member’s party."
        " They see nothing else of the site.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "site options"
        constraints = [models.CheckConstraint(name="one_row_of_options", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return "Site options"


def _in_a_fortnight() -> datetime:
    return timezone.now() + timedelta(days=14)


class Invitation(models.Model):
    """An admin's link, with which any number can sign up until it expires."""

    code = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    note = models.CharField(max_length=80, blank=True, help_text="Who it is for.")
    expires_at = models.DateTimeField(default=_in_a_fortnight)
    #: False for an old invitation, of which it is not known who signed up with it.
    users_known = models.BooleanField(default=True, editable=False)

    def __str__(self) -> str:
        return self.note or "Invitation"


class ErrorCount(models.Model):
    day = models.DateField(primary_key=True)
    count = models.PositiveIntegerField(default=0)


class Heartbeat(models.Model):
    """One row: when any process was last known to run, and to reach the database."""

    at = models.DateTimeField()
